import { expect, it, onTestFinished } from "vitest";
import { sceneOf } from "../../src/model/frames/scene.ts";
import { describeWith } from "../support/needs.ts";
import { load } from "../support/scenarios.ts";
import { frameUser } from "../view/frame-users.ts";
import { scriptedHost } from "./scripted-host.ts";
import { drawFrames, openGame, probe } from "./support.ts";

/** Runs in the page. Keeps the picture with which the loading screen goes, and that with which the ride begins. */
function keepPictures() {
  window.pictures = [];
  const keep = () => {
    const gl = document.querySelector("#picture canvas").getContext("webgl2");
    const bytes = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    window.pictures.push(new Uint32Array(bytes.buffer));
  };
  const observer = new MutationObserver(() => {
    if (document.body.dataset.state !== "riding") return;
    observer.disconnect();
    keep();
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    if (message === '{"type":"shown"}') keep();
    send.call(this, message);
  };
}

describeWith(["chromium"], "a scene that opens", () => {
  it("shows a first picture to which nothing is added, and begins the ride after it", async () => {
    const host = await scriptedHost();
    onTestFinished(host.close);
    const scene = sceneOf(await load("town"));
    host.send({ type: "scene", scene, warnings: [] });
    host.frame(0, [frameUser(1, "bicycle", scene.start)]);
    const { page, errors } = await openGame(`${host.url}?quality=low`, {
      looks: true,
      viewport: { width: 240, height: 135 },
      prepare: (page) => page.addInitScript(keepPictures),
    });
    await page.waitForFunction(() => window.pictures.length === 2);
    const seen = await page.evaluate(() => {
      const [first, later] = window.pictures;
      return { colours: new Set(first).size, changed: first.filter((pixel, at) => pixel !== later[at]).length };
    });
    expect(seen.colours).toBeGreaterThan(1000);
    expect(seen.changed).toBe(0);
    const resources = await probe(page, "resources");
    await drawFrames(page, 3);
    expect(await probe(page, "resources")).toEqual(resources);
    expect(errors).toEqual([]);
  });
});
