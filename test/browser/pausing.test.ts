import { expect, it } from "vitest";
import { waitForState } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { connectView } from "../support/view.ts";
import { hideTab } from "./hide-tab.ts";
import { openGame, scriptedRide } from "./support.ts";

/** What the page has asked of pauses. Its bell comes after all that it has said. */
async function pausesAsked(page, host) {
  await page.keyboard.press("b");
  await expect.poll(() => host.heard.at(-1)?.type).toBe("bell");
  return host.heard.splice(0).flatMap(({ type, paused }) => (type === "pause" ? [paused] : []));
}

describeWith(["chromium"], "a ride that nobody can steer", () => {
  it("waits under the list of keys, which lifts no pause but its own", async () => {
    const { host, page, errors } = await scriptedRide();
    const hostPauses = async (paused) => {
      host.send({ type: "paused", paused });
      await waitForState(page, paused ? "paused" : "riding");
    };
    for (const closer of ["h", "Escape", "Enter"]) {
      await page.keyboard.press("h");
      await hostPauses(true);
      await page.keyboard.press(closer);
      expect(await pausesAsked(page, host)).toEqual([true, false]);
      await hostPauses(false);
    }

    await page.keyboard.press("h");
    await hostPauses(true);
    await hostPauses(false);
    expect(await page.isVisible("#keys")).toBe(false);
    expect(await pausesAsked(page, host)).toEqual([true]);

    await hostPauses(true);
    await page.keyboard.press("h");
    expect(await page.isVisible("#keys")).toBe(true);
    await page.keyboard.press("h");
    expect(await pausesAsked(page, host)).toEqual([]);

    await page.keyboard.press("h");
    host.send({ type: "prompt", prompt: { id: "p", title: "Questions", text: "", questions: [] } });
    await page.waitForSelector("#keys", { state: "hidden" });
    expect(errors).toEqual([]);
  });

  it.each([
    ["a person's", [], "", true],
    ["the autopilot's", ["--autopilot"], "", false],
    ["a side screen's", [], "&yaw=60", false],
  ])("in a hidden tab, as %s", async (_, flags, query, pauses) => {
    const url = await startCli(["run", "close-pass", "--skip-menu", ...flags, "--port", 0, "--no-open"]).ready();
    const view = await connectView(url);
    const { page, errors } = await openGame(`${url}?quality=low${query}`);
    await waitForState(page, "riding");
    await hideTab(page);
    // The host answers this key after any pause that was asked for before it.
    await page.keyboard.press("g");
    await expect.poll(() => view.messages.map(({ type }) => type)).toContain("debug");
    expect(view.messages.some(({ paused }) => paused)).toBe(pauses);
    expect(errors).toEqual([]);
  });
});
