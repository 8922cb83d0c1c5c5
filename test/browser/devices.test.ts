import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { wrapAngle } from "../../src/base/geometry/angles.ts";
import { waitForState } from "../support/browser.ts";
import { describeWith } from "../support/needs.ts";
import { frameUser } from "../view/frame-users.ts";
import { hideTab } from "./hide-tab.ts";
import {
  changedShare,
  drawFrames,
  isRed,
  openGame,
  picture,
  probe,
  STANDALONE,
  scriptedRide,
  shareOf,
} from "./support.ts";

const controls = (power, brake, steer) => ({ type: "controls", power, brake, steer });

function plugInGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ value: 0, pressed: false }));
  window.pad = { mapping: "standard", axes: [0.05, 0, 0, 0], buttons };
  navigator.getGamepads = () => [null, window.pad];
}

/** Makes `window.levels()` give the loudness of the left and the right ear. */
function tapTheSpeakers() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const splitter = connect.call(this, new ChannelSplitterNode(this.context));
      const ears = [0, 1].map((ear) => connect.call(splitter, new AnalyserNode(this.context, { fftSize: 16384 }), ear));
      const samples = new Float32Array(16384);
      window.levels = () =>
        ears.map((ear) => {
          ear.getFloatTimeDomainData(samples);
          return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
        });
    }
    return connect.call(this, target, ...rest);
  };
}

describeWith(["chromium"], "devices", () => {
  it("a gamepad pedals, brakes, steers and rings", async () => {
    const { page, errors, lastHeard } = await scriptedRide({ prepare: (one) => one.addInitScript(plugInGamepad) });
    await page.evaluate(() => Object.assign(pad.buttons[7], { value: 0.5 }));
    await expect.poll(() => lastHeard("controls")).toEqual(controls(0.5, 0, 0));
    await page.evaluate(() => {
      [pad.buttons[7].value, pad.buttons[6].value, pad.axes[0], pad.buttons[2].pressed] = [0, 1, 1, true];
    });
    await expect.poll(() => lastHeard("controls")).toEqual(controls(0, 1, -1));
    await expect.poll(() => lastHeard("bell")).toBeDefined();
    await page.evaluate(() => Object.assign(window, { pad: null }));
    await expect.poll(() => lastHeard("controls")).toEqual(controls(0, 0, 0));
    expect(errors).toEqual([]);
  });

  it("two thumbs pedal and steer at once", async () => {
    const { page, errors, lastHeard } = await scriptedRide({ hasTouch: true, isMobile: true });
    const [slider, pedal] = await Promise.all(
      ["#touch-steer", "#touch-power"].map((id) => page.locator(id).boundingBox()),
    );
    const touchPoints = [
      { id: 0, x: slider.x + 12, y: slider.y + slider.height / 2 },
      { id: 1, x: pedal.x + pedal.width / 2, y: pedal.y + pedal.height / 2 },
    ];
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await expect.poll(() => lastHeard("controls")).toEqual(controls(1, 0, 1));
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => lastHeard("controls")).toEqual(controls(0, 0, 0));
    expect(errors).toEqual([]);
  });

  it("the touch controls keep clear of each other on a small phone, either way up", async () => {
    const scene = { hud: "minimap" };
    const { host, page, errors } = await scriptedRide({ scene, hasTouch: true, isMobile: true });
    host.send({ type: "events", events: [{ type: "warning", time: 0, text: "Car from behind", value: 1 }] });
    // The notice keeps its place after its time is up.
    await page.addStyleTag({ content: "#notice#notice#notice#notice { display: block }" });
    await expect.poll(() => page.textContent("#notice")).toBe("Car from behind");
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      const boxes = await page.$$eval("#touch > *, #toolbar, .speedometer, .minimap, #notice", (all) =>
        all.map((one) => ({ name: one.id || one.className, ...one.getBoundingClientRect().toJSON() })),
      );
      expect(boxes.filter((box) => box.width > 0 && box.left >= 0 && box.right <= width)).toHaveLength(7);
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const overlaps = boxes.flatMap((a, at) =>
        boxes.slice(0, at).flatMap((b) => (meet(a, b) ? [a.name, b.name] : [])),
      );
      expect(overlaps).toEqual([]);
    }
    expect(errors).toEqual([]);
  });

  it("a key that rides does nothing else, whatever its letter, and other scripts reach the commands", async () => {
    const colemak = () => {
      navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({ KeyS: "r", KeyD: "s", KeyE: "f" }));
    };
    const { host, page, errors, lastHeard } = await scriptedRide({ prepare: (one) => one.addInitScript(colemak) });
    const devTools = await page.context().newCDPSession(page);
    const send = (type, code, key) => devTools.send("Input.dispatchKeyEvent", { type, code, key });
    await send("keyDown", "KeyS", "r");
    await expect.poll(() => lastHeard("controls")).toEqual(controls(0, 1, 0));
    await send("keyUp", "KeyS", "r");
    host.send({ type: "paused", paused: true });
    await waitForState(page, "paused");
    await send("keyDown", "KeyS", "r");
    await send("keyDown", "KeyB", "и");
    await expect.poll(() => lastHeard("bell")).toBeDefined();
    expect(lastHeard("reset-rider")).toBeUndefined();
    // Dvorak has its R where no key rides.
    await send("keyDown", "KeyO", "r");
    await expect.poll(() => lastHeard("reset-rider")).toBeDefined();
    await page.keyboard.press("h");
    await expect.poll(() => page.textContent("#keys")).toContain("↓RSpaceBrake");
    expect(await page.textContent("#keys")).not.toMatch(/Back to the start|Full screen/);
    expect(errors).toEqual([]);
  });

  it("a car behind is heard on its side before it is seen", async () => {
    const { host, page, errors, rider } = await scriptedRide({ prepare: (one) => one.addInitScript(tapTheSpeakers) });
    await page.keyboard.press("x");
    await page.waitForFunction(() => window.levels?.()[0] > 0);
    const [quiet] = await page.evaluate(() => levels());
    for (const [time, y, ear] of [
      [5, 4, 0],
      [10, -4, 1],
    ]) {
      host.frame(time, [rider, frameUser(2, "car", { x: 15, y, speed: 14 })]);
      await page.waitForFunction(
        ([near, floor]) => levels()[near] > Math.max(1.5 * levels()[1 - near], 3 * floor),
        [ear, quiet],
      );
    }
    expect(errors).toEqual([]);
  });

  it("a headset turns the head within the seat, sees in stereo, and its triggers ride", async () => {
    const emulator = `${readFileSync("node_modules/iwer/build/iwer.min.js", "utf8")};
      window.device = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
      device.installRuntime({ forceInstall: true });`;
    const { host, page, errors, rider, lastHeard } = await scriptedRide({
      looks: true,
      prepare: (one) => one.addInitScript(emulator),
    });
    host.frame(5, [rider, frameUser(2, "bus", { x: 38, colour: 0xff0000 })]);
    await page.getByRole("button", { name: "Headset" }).click();
    await page.waitForFunction(() => device.activeSession);
    await drawFrames(page, 3);
    const stereo = PNG.sync.read(await page.screenshot());
    const redIn = (half) =>
      shareOf(stereo, (r, g, b, at) => isRed(r, g, b) && Math.floor(((at / 4) % 480) / 240) === half);
    expect(Math.min(redIn(0), redIn(1))).toBeGreaterThan(0.002);
    expect((await probe(page, "camera")).z).toBeCloseTo(1.55, 1);

    await hideTab(page);
    await page.evaluate(() => {
      device.quaternion.set(0, Math.sin(0.5), 0, Math.cos(0.5));
      device.controllers.right.updateButtonValue("trigger", 1);
    });
    await page.waitForFunction(() => Math.abs(kerbside.camera.heading - 1) < 0.01);
    await expect.poll(() => lastHeard("controls")).toEqual(controls(1, 0, 0));
    expect(lastHeard("visibility")).toMatchObject({ hidden: false });
    await page.evaluate(() => device.activeSession.end());
    await page.waitForFunction(() => Math.abs(kerbside.camera.heading) < 0.01);
    expect(errors).toEqual([]);
  });

  it("a side screen follows a ride that runs from file://", async () => {
    const query = "?quality=low&skip-menu=true&scenario=close-pass&fov=60";
    const { page, errors } = await openGame(STANDALONE + query);
    await waitForState(page, "riding");
    await page.keyboard.press("p");
    const opening = page.context().waitForEvent("page");
    await page.getByRole("button", { name: "Right screen" }).click();
    const side = await opening;
    side.on("pageerror", (error) => errors.push(String(error)));
    await waitForState(side, "paused");
    const [ahead, right] = await Promise.all([page, side].map((window) => probe(window, "camera")));
    expect(wrapAngle(right.heading - ahead.heading)).toBeCloseTo(-Math.PI / 3, 3);
    expect([right.x, right.y]).toEqual([ahead.x, ahead.y]);
    expect(await side.locator("#pause, #speed").filter({ visible: true }).count()).toBe(0);
    await side.keyboard.press("p");
    await waitForState(side, "riding");
    await side.keyboard.down("ArrowUp");
    await side.waitForFunction((x) => Math.abs(kerbside.camera.x - x) > 1, ahead.x);
    expect(errors).toEqual([]);
  });

  it("the picture comes back after the WebGL context is lost, whether or not the browser restores it", async () => {
    const { host, page, errors, rider } = await scriptedRide({ looks: true });
    host.frame(5, [rider, frameUser(2, "bus", { x: 38, colour: 0xff0000 })]);
    await page.waitForFunction(() => kerbside.roadUsers === 2);
    await drawFrames(page, 3);
    const before = await picture(page);
    expect(shareOf(before, isRed)).toBeGreaterThan(0.005);
    for (const restores of [true, false]) {
      await page.$eval(
        "#picture canvas",
        async (canvas, restore) => {
          const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          const lost = new Promise((done) => canvas.addEventListener("webglcontextlost", () => setTimeout(done)));
          loser.loseContext();
          await lost;
          if (restore) loser.restoreContext();
        },
        restores,
      );
      await drawFrames(page, 4);
      expect(changedShare(before, await picture(page))).toBeLessThan(0.01);
    }
    expect(errors).toEqual([]);
  });

  it("quality steps down while frames are slow, unless the address sets it", async () => {
    function slowGraphicsCard() {
      const getExtension = WebGL2RenderingContext.prototype.getExtension;
      WebGL2RenderingContext.prototype.getExtension = function (name) {
        return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
      };
      // The page is told that each frame took a third of a second.
      let time = 0;
      window.qualities = new Set();
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) =>
        request(() => {
          time += 333;
          if (window.kerbside?.frames > 0) qualities.add(kerbside.quality);
          callback(time);
        });
    }
    const options = { prepare: (one) => one.addInitScript(slowGraphicsCard), viewport: { width: 160, height: 90 } };
    const { host, page, errors } = await scriptedRide({ query: "", ...options });
    await page.waitForFunction(
      () => kerbside.quality === "low" && document.querySelector("#picture canvas").width < 160,
    );
    expect(await page.evaluate(() => [...qualities])).toEqual(["high", "medium", "low"]);
    await page.goto(`${host.url}?quality=low`);
    await waitForState(page, "riding");
    await drawFrames(page, 22);
    expect(await page.getAttribute("#picture canvas", "width")).toBe("160");
    expect(errors).toEqual([]);
  });
});
