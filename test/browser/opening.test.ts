import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sceneOf } from "../../src/model/frames/scene.ts";
import { waitForState } from "../support/browser.ts";
import { scratchFolder, startCli } from "../support/cli.ts";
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

  it("begins the ride of a page that is loaded again on the way, and rides picked files after a broken one", async () => {
    const url = await startCli(["--port", 0, "--no-open"]).ready();
    const { page, errors } = await openGame(`${url}?quality=low`);
    const hasBegun = () => page.waitForFunction(() => window.kerbside.time > 0.2);
    await page.reload();
    await waitForState(page, "menu");
    const folder = scratchFolder({
      "bad.scenario.yaml": "{ version: 1, roads: 3 }",
      "good.scenario.yaml": "{ version: 1, roads: [{ id: a, points: [[0, 0], [100, 0]] }] }",
    });
    await page.setInputFiles("#files", join(folder, "bad.scenario.yaml"));
    await waitForState(page, "error");
    expect(await page.textContent("#error-message")).toContain("roads");
    await page.reload();
    await waitForState(page, "menu");
    await page.setInputFiles("#files", join(folder, "good.scenario.yaml"));
    await hasBegun();
    await page.reload();
    await waitForState(page, "menu");
    await page.check("[name=scenario][value=close-pass]");
    await page.keyboard.press("Enter");
    await waitForState(page, "loading");
    await page.reload();
    await waitForState(page, "riding");
    await page.reload();
    await hasBegun();
    expect(errors).toEqual([]);
  });
});
