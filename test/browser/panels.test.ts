import { expect, it } from "vitest";
import { waitForState } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { frameUser } from "../view/frame-users.ts";
import { drawFrames, isRed, picture, probe, scriptedRide, shareOf } from "./support.ts";

const MARKUP = '<img src=x onerror="document.title=1">';
const WIDE = { width: 800, height: 450 };

/** How many pixels of a 2D canvas have about this colour. */
const countPixels = (page, selector, colour) =>
  page.$eval(
    selector,
    (canvas, wanted) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const matches = (_, at) => at % 4 === 0 && wanted.every((level, part) => Math.abs(data[at + part] - level) < 12);
      return data.filter(matches).length;
    },
    colour,
  );

describeWith(["chromium"], "what lies over the picture", () => {
  it("tells of statuses, warnings, the rider's own collisions and the end, always as text", async () => {
    const scene = { name: MARKUP, riderName: "me" };
    const { host, page, errors, lastHeard } = await scriptedRide({ scene, warnings: [MARKUP] });
    await expect.poll(() => lastHeard("shown")).toBeDefined();
    host.send({ type: "events", events: [{ type: "collision", time: 0, subject: "a", other: "b" }] });
    host.send({ type: "statuses", statuses: { [MARKUP]: { level: "alarm", text: MARKUP } } });
    expect(await page.textContent(".hud .alarm")).toBe(`${MARKUP} ${MARKUP}`);
    expect(await page.textContent("#notice")).toBe("");
    host.send({ type: "events", events: [{ type: "collision", time: 0, subject: "a", other: "me" }] });
    await expect.poll(() => page.textContent("#notice")).toBe("Collision");
    host.send({ type: "events", events: [{ type: "warning", time: 0, text: MARKUP, value: 1 }] });
    await expect.poll(() => page.textContent("#notice")).toBe(MARKUP);
    await page.waitForSelector("#notice", { state: "hidden" });

    host.send({ type: "error", message: MARKUP, keepsScene: true });
    await expect.poll(() => page.textContent("#banner")).toBe(MARKUP);
    await waitForState(page, "riding");
    host.send({ type: "ended", reason: MARKUP });
    await waitForState(page, "paused");
    expect(await page.textContent("#pause-reason")).toBe(MARKUP);
    expect(await page.textContent("#warnings li")).toBe(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect(errors).toEqual([]);
  });

  it("draws the route and fading V2X arrows, the debug layer and the profiler", async () => {
    const scene = { hud: "minimap", route: [0] };
    const { host, page, errors, rider, lastHeard } = await scriptedRide({ scene, viewport: WIDE });
    const amber = () => countPixels(page, ".minimap", [255, 181, 71]);
    expect(await countPixels(page, ".minimap", [77, 184, 255])).toBeGreaterThan(500);
    expect(await amber()).toBe(0);
    host.send({ type: "events", events: [{ type: "wireless", time: 0, x: 60, y: 900 }] });
    await expect.poll(amber).toBeGreaterThan(100);
    host.frame(2, [rider]);
    await expect.poll(amber).toBe(0);

    await page.keyboard.press("g");
    await expect.poll(() => lastHeard("debug")).toEqual({ type: "debug", on: true });
    const yellow = () => countPixels(page, ".debug-layer", [255, 225, 77]);
    expect(await yellow()).toBe(0);
    const triggers = [{ id: "zone", x: 32, y: 0, radius: 5, fired: false }];
    host.send({ type: "debug", debug: { crossings: [], bookings: [], refusals: [], triggers } });
    await expect.poll(yellow).toBeGreaterThan(100);

    expect(await page.evaluate(() => kerbside.timings())).toEqual([]);
    await page.keyboard.press("t");
    await expect.poll(() => lastHeard("profile")).toEqual({ type: "profile", on: true });
    host.send({ type: "profile", systems: [{ name: "clock", calls: 9, meanMs: 1, p99Ms: 2, share: 1, entities: 0 }] });
    await expect.poll(() => page.textContent("#profiler")).toMatch(/clock9.*vehicle-instances[1-9]/);
    expect(errors).toEqual([]);
  });

  it("puts the camera where a program asks, and sees no further than it allows", async () => {
    const { host, page, errors, rider } = await scriptedRide({ looks: true });
    host.frame(5, [rider, frameUser(2, "bus", { x: 66, colour: 0xff0000 })]);
    host.send({ type: "camera", position: { x: 30, y: 0, z: 20 } });
    await page.waitForFunction(() => kerbside.camera.z > 10 && kerbside.roadUsers === 2);
    const [x, y, z] = [30, 0, 20].map((metres) => expect.closeTo(metres, 3));
    expect(await probe(page, "camera")).toMatchObject({ x, y, z });
    expect(shareOf(await picture(page), isRed)).toBeGreaterThan(0.001);
    host.send({ type: "camera", farClip: 10 });
    await expect.poll(async () => shareOf(await picture(page), isRed)).toBe(0);
    expect(errors).toEqual([]);
  });

  it("seeks and changes speed in a replay, and asks a study's questions", async () => {
    const { host, page, errors, rider, lastHeard } = await scriptedRide({ hasMenu: false, viewport: WIDE });
    host.send({ type: "timeline", begin: 0, end: 100, speed: 1, marks: [{ type: "mark", time: 42, text: "door" }] });
    await page.getByRole("button", { name: "42.00 s · mark · door" }).click();
    await expect.poll(() => lastHeard("seek")).toEqual({ type: "seek", time: 40 });
    host.frame(40, [{ ...rider, x: 200 }]);
    await expect.poll(() => page.textContent("#timeline-time")).toBe("\u200740.00 s / 100.00 s");
    expect((await probe(page, "rider")).x).toBe(200);
    await page.keyboard.press("h");
    await expect.poll(() => lastHeard("pause")).toEqual({ type: "pause", paused: true });
    expect(await page.textContent("#keys")).toMatch(/Skip 5 s.*Step by 0.1 s.*SpacePEscPause/);
    expect(await page.textContent("#keys")).not.toMatch(/Pedal|Brake|Steer|Bell|Back to the start/);
    await page.keyboard.press("h");
    await page.keyboard.press("ArrowLeft");
    await expect.poll(() => lastHeard("seek").time).toBe(35);
    await page.selectOption("#timeline-speed", "4");
    await expect.poll(() => lastHeard("speed")).toEqual({ type: "speed", factor: 4 });
    host.send({ type: "paused", paused: true });
    await waitForState(page, "paused");
    expect(await page.isVisible("#pause")).toBe(false);

    const questions = [
      { id: "safe", text: "How safe?", min: 1, max: 7, minLabel: "not at all", maxLabel: "very" },
      { id: "__proto__", text: "How close?", min: 0, max: 100, minLabel: "far", maxLabel: "near" },
    ];
    host.send({ type: "prompt", prompt: { id: "p1", title: MARKUP, text: "Tell us", questions, button: "Next" } });
    await page.getByLabel("6", { exact: true }).check();
    await page.getByRole("button", { name: "Next" }).click();
    await drawFrames(page, 2);
    expect(lastHeard("answer")).toBeUndefined();
    await page.getByRole("slider", { name: "How close?" }).fill("80");
    await page.getByRole("button", { name: "Next" }).click();
    await expect.poll(() => JSON.stringify(lastHeard("answer")?.answers)).toBe('{"safe":6,"__proto__":80}');
    expect(await page.textContent("#prompt h2")).toBe(MARKUP);
    expect(errors).toEqual([]);
  });
});
