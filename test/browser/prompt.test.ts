import { expect, it, onTestFinished } from "vitest";
import { ENGLISH } from "../../src/model/frames/words.ts";
import { describeWith } from "../support/needs.ts";
import { scriptedHost } from "./scripted-host.ts";
import { openGame } from "./support.ts";

const scale = (min, max) => ({ id: `${min}:${max}`, text: "How hard?", min, max, minLabel: "least", maxLabel: "most" });
const asking = (id, ...questions) => ({ id, title: id, text: "", questions, button: "Next" });

async function hostAsking(prompt, port) {
  const host = await scriptedHost({ hasMenu: false, port });
  onTestFinished(host.close);
  host.send({ type: "prompt", prompt });
  return { ...host, answers: () => host.heard.filter(({ type }) => type === "answer") };
}

const ticked = (page) =>
  page.$$eval("#prompt :checked, #prompt output", (all) => all.map(({ value }) => value).join(" "));

describeWith(["chromium"], "a study's prompts", () => {
  it("open at their top, and take no key or tap that was meant for what came before", async () => {
    const reading = (id, lines) => ({ ...asking(id), text: "Read this.\n".repeat(lines) });
    const host = await hostAsking(reading("first", 60));
    const { page, errors } = await openGame(host.url, { hasTouch: true, prepare: (one) => one.clock.install() });
    const show = async (prompt) => {
      host.send({ type: "prompt", prompt });
      await expect.poll(() => page.textContent("#prompt h2")).toBe(prompt.id);
    };
    const scrolled = () => page.$eval("#prompt", ({ scrollTop }) => scrollTop);
    await page.click("#prompt button");
    expect(await scrolled()).toBeGreaterThan(0);
    // From here on, the page's time passes only as the test says.
    await page.clock.pauseAt(Date.now() + 600_000);
    await show(reading("long", 60));
    expect(await scrolled()).toBe(0);

    await show(reading("short", 1));
    const { x, y } = await page.locator("#prompt button").boundingBox();
    const presses = [
      () => page.keyboard.press("Enter"),
      () => page.keyboard.press("Space"),
      () => page.touchscreen.tap(x + 9, y + 9),
      () => page.mouse.click(x + 9, y + 9),
      () => page.keyboard.down("Enter"),
    ];
    for (const press of presses) {
      await press();
      await page.clock.runFor(600);
    }
    await page.clock.runFor(600);
    // A key that is still held and the brake never answer.
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.keyboard.press("Space");

    await show(reading("read", 1));
    await page.clock.runFor(1200);
    await page.keyboard.press("Enter");
    await expect.poll(() => host.answers().map(({ prompt }) => prompt)).toEqual(["first", "read"]);
    expect(errors).toEqual([]);
  });

  it("keep each scale in one legible row, with its labels under its ends", async () => {
    const host = await hostAsking(asking("scales", scale(1, 7), scale(6, 20), scale(0, 20), scale(-10, 10)));
    const { page, errors } = await openGame(host.url);
    await page.waitForSelector("#prompt form");
    for (const width of [1280, 568, 480, 390, 320]) {
      await page.setViewportSize({ width, height: 600 });
      const scales = await page.$$eval("#prompt fieldset:has(> legend)", (fields) =>
        fields.map((field) => {
          const texts = (selector) =>
            [...field.querySelectorAll(selector)].map((one) => {
              const range = new Range();
              range.selectNodeContents(one);
              const size = Number.parseFloat(getComputedStyle(one).fontSize);
              return { ...range.getBoundingClientRect().toJSON(), lines: range.getClientRects().length, size };
            });
          const points = [...field.querySelectorAll("label")].map((one) => one.getBoundingClientRect().toJSON());
          const rows = new Set([...field.querySelectorAll("input")].map((one) => one.getBoundingClientRect().top)).size;
          return { rows, points, numbers: texts("input + span"), ends: texts(".scale-ends span") };
        }),
      );
      expect(scales.map(({ numbers }) => numbers.length)).toEqual([7, 15, 21, 21]);
      for (const { rows, points, numbers, ends } of scales) {
        expect(rows).toBe(1);
        expect(ends[0].left).toBeCloseTo(points[0].left, 0);
        expect(ends[1].right).toBeCloseTo(points.at(-1).right, 0);
        expect(numbers.filter(({ lines, size, right }) => lines > 1 || size < 12 || right > width)).toEqual([]);
        const crowds = (one, at) =>
          numbers.slice(0, at).some(({ top, right }) => top === one.top && right + 2 > one.left);
        expect(numbers.filter(crowds)).toEqual([]);
      }
    }
    expect(errors).toEqual([]);
  });

  it("ask for what is missing, and keep ticks through a restart and a reload, but for no other page", async () => {
    const questions = [scale(-3, 3), scale(0, 100)];
    const prompt = asking("P1 trial 1", ...questions);
    const first = await hostAsking(prompt);
    const { page } = await openGame(first.url);
    await page.click("#prompt button");
    expect(await page.locator(".unanswered").allTextContents()).toEqual([ENGLISH.answerAll, ENGLISH.moveSlider]);
    await page.getByLabel("0", { exact: true }).check();
    await page.locator("#prompt [type=range]").fill("80");
    expect(await page.locator(".unanswered").allTextContents()).toEqual(["", ""]);

    first.close();
    expect(await page.textContent("#prompt .host-gone")).toBe(ENGLISH.hostGone);
    expect(await page.locator("#prompt :is(input, button):enabled").count()).toBe(0);
    const second = await hostAsking(prompt, Number(new URL(first.url).port));
    await page.waitForSelector("#prompt button:enabled");
    expect([await ticked(page), await page.isVisible(".host-gone")]).toEqual(["0 80", false]);
    await page.reload();
    await page.click("#prompt button");
    await expect.poll(() => second.answers()[0]?.answers).toEqual({ "-3:3": 0, "0:100": 80 });

    for (const next of [asking("P2 trial 1", ...questions), prompt]) {
      second.send({ type: "prompt", prompt: next });
      await expect.poll(() => page.textContent("#prompt h2")).toBe(next.id);
      expect(await ticked(page)).toBe("–");
    }
  });
});
