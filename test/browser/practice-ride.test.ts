import { expect, it } from "vitest";
import { sceneOf } from "../../src/model/frames/scene.ts";
import { wordingFor } from "../../src/model/frames/words.ts";
import { waitForState } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { emptyRoad } from "../support/straight-road.ts";
import { scriptedRide } from "./support.ts";

describeWith(["chromium"], "a practice ride", () => {
  it("lists its keys from the top in the study's words, and leaves no tool to a trial that counts", async () => {
    const { host, page, errors, rider } = await scriptedRide({ hasMenu: false, viewport: { width: 640, height: 300 } });
    const wording = wordingFor("de");
    host.send({ type: "hello", menu: { scenarios: [], preset: {}, evi: {} }, hasMenu: false, wording });
    await page.waitForSelector("html[lang=de]", { state: "attached" });
    await page.keyboard.press("h");
    const scroll = await page
      .locator("#keys")
      .evaluate((list) => [list.scrollHeight > list.clientHeight, list.scrollTop]);
    expect(scroll).toEqual([true, 0]);
    expect(Object.values(wording.words)).toEqual(
      expect.arrayContaining(await page.locator("#keys dd").allTextContents()),
    );
    expect(await page.innerText("#keys")).not.toMatch(/Space|Drag|Wheel/);
    await page.keyboard.press("h");

    const toolsOnShow = async (): Promise<boolean[]> => {
      host.send({ type: "paused", paused: true });
      await waitForState(page, "paused");
      return [await page.isVisible("#profiler"), await page.isVisible("[name=fieldOfView]")];
    };
    await page.keyboard.press("t");
    expect(await toolsOnShow()).toEqual([true, true]);
    host.send({ type: "scene", scene: { ...sceneOf(await emptyRoad()), isCounted: true }, warnings: [] });
    host.frame(0, [rider]);
    await waitForState(page, "riding");
    expect(await toolsOnShow()).toEqual([false, false]);
    expect(errors).toEqual([]);
  });
});
