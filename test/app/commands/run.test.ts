import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { runCli, scratchFolder, startCli } from "../../support/cli.ts";
import { straightNet } from "../../support/straight-road.ts";
import { SLOW } from "../../support/tiers.ts";
import { connectView } from "../../support/view.ts";

const roadFile = () => join(scratchFolder({ "road.net.xml": straightNet() }), "road.net.xml");

async function serve(...args) {
  const cli = startCli([...args, "--port", 0, "--no-open"]);
  return { ...cli, url: await cli.ready() };
}

async function statusOf(url, options) {
  const [response] = await once(get(url, options), "response");
  response.resume();
  return response.statusCode;
}

describe("run", () => {
  it("waits in the menu, rides what it chooses, and outlives a closed tab", SLOW, async () => {
    const road = roadFile();
    const { url, child, exited } = await serve(road);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const view = await connectView(url);
    const { menu } = await view.next("hello");
    expect(menu.scenarios.slice(0, 2).map(({ id }) => id)).toEqual([road, "town"]);
    await view.next("idle");
    view.send({ type: "start", choice: { scenario: road, vehicle: "car", seed: 5 } });
    expect((await view.next("scene")).scene).toMatchObject({ vehicle: "car", seed: 5 });
    await expect.poll(() => view.frame?.time).toBe(0);
    view.send({ type: "shown" });
    view.send({ type: "controls", power: 1, brake: 0, steer: 0 });
    await expect.poll(() => view.frame.users[0].speed).toBeGreaterThan(2);
    view.socket.close();

    const reopened = await connectView(url);
    await reopened.next("scene");
    await expect.poll(() => reopened.frame?.power).toBe(0);
    expect(reopened.frame.time).toBeGreaterThan(view.frame.time);
    child.kill("SIGTERM");
    expect((await exited).status).toBe(0);
  });

  it("is ready before the default ride's map is built, which opens no other socket", SLOW, async () => {
    const { url, child, exited } = await serve();
    const view = await connectView(url);
    view.send({ type: "start", choice: { scenario: "town" } });
    expect((await view.next("scene")).scene).toMatchObject({ name: "Town", input: "controls" });
    await expect.poll(() => view.frame?.time, { timeout: 20_000 }).toBe(0);
    child.kill("SIGTERM");
    // Every other socket says its port there.
    expect(await exited).toMatchObject({ status: 0, stdout: `Ready: ${url}\n`, stderr: "" });
  });

  it("is not ready while an option may still be refused", SLOW, async () => {
    const { status, stdout } = await runCli(["--port", 0, "--no-open", "--set", "nobody=1"]);
    expect([status, stdout]).toEqual([2, ""]);
  });

  it.each([
    ["a script starts over, in a new recording", "triggers: [{ time: 0.2, do: [{ mark: here }] }]", 2],
    ["a free ride only moves the rider", "", 1],
  ])("back to the start: %s", SLOW, async (_, script, rides) => {
    const text = `version: 1\nroads: [{ id: a, points: [[0, 0], [500, 0]] }]\nscenery: { fill: false }\n${script}`;
    const folder = scratchFolder({ "a.yaml": text });
    const { url, child, exited } = await serve(
      join(folder, "a.yaml"),
      "--skip-menu",
      "--record",
      join(folder, "r.kerbrec"),
    );
    const view = await connectView(url);
    const { start } = (await view.next("scene")).scene;
    view.send({ type: "controls", power: 1, brake: 0, steer: 0 });
    const ridden = () => Math.abs(view.frame?.users[0].x - start.x);
    await expect.poll(ridden).toBeGreaterThan(2);
    view.send({ type: "reset-rider" });
    await expect.poll(ridden, { interval: 5 }).toBeLessThan(2);
    await expect.poll(ridden).toBeGreaterThan(2);
    child.kill("SIGINT");
    await exited;
    const results = JSON.parse((await runCli(["analyze", folder, "--json", "--events", join(folder, "e.csv")])).stdout);
    expect(results.map(({ complete }) => complete)).toEqual(Array(rides).fill(true));
    const events = readFileSync(join(folder, "e.csv"), "utf8");
    expect(events.match(rides === 2 ? /,mark,/g : /,rider-reset,/g)).toHaveLength(rides);
  });

  it("shows a scenario file's own name and description in the menu", async () => {
    const text = "version: 1\nname: Mine\ndescription: Ride on.\nroads: [{ id: a, points: [[0, 0], [50, 0]] }]";
    const file = join(scratchFolder({ "a.yaml": text }), "a.yaml");
    const { menu } = await (await connectView((await serve(file)).url)).next("hello");
    expect(menu.scenarios[0]).toEqual({ id: file, title: "Mine", description: "Ride on." });
  });

  it("takes the VCE's options as they are spelled there", SLOW, async () => {
    const options = [`--scenario=${roadFile()}`, "--scenario-seed=9", "--vehicle-type=BICYCLE_WITH_MINIMAP"];
    const { url } = await serve(...options, "--skip-menu=True", "--evi-connect-on-launch=False");
    const view = await connectView(url);
    expect((await view.next("scene")).scene).toMatchObject({ vehicle: "bicycle", hud: "minimap", seed: 9 });
  });

  it.each([["--headless"], ["--port=0", "--no-open", "--skip-menu"]])(
    "ends after --duration with %s",
    SLOW,
    async (...flags) => {
      const { status, stdout } = await runCli(["run", "--duration", 0.2, ...flags, roadFile()]);
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^Ready(: http\S+)?\n$/)]);
    },
  );

  it("loads again on a save, and keeps the last good scene after a broken one", SLOW, async () => {
    const road = roadFile();
    const view = await connectView((await serve(road, "--watch", "--skip-menu")).url);
    await view.next("scene");
    writeFileSync(road, straightNet().slice(0, 300));
    expect(await view.next("error")).toMatchObject({
      keepsScene: true,
      message: expect.stringMatching(/road.net.xml:\d/),
    });
    const timeAtError = view.frame.time;
    await expect.poll(() => view.frame.time).toBeGreaterThan(timeAtError);
    writeFileSync(road, straightNet(555));
    expect((await view.next("scene")).scene.network.lanes[0].length).toBe(555);
  });

  it.each([
    [["nowhere.net.xml"], /nowhere.net.xml: .*no such file/i],
    [["tonw"], /neither a file nor a bundled scenario \(town/],
    [["--port", "http"], /whole number from 0 to 65535/],
    [["--vehicle-type=TRAM"], /one of BICYCLE, /],
    [["--colour"], /unknown option/],
    [["simulat", "town"], /no command "simulat"; did you mean "simulate"/],
    [["run", "town", "dooring"], /takes one scenario/],
    [["inspect", "a.net.xml", "--set", "cars=1"], /only a scenario file has any/],
  ])("refuses %j with status 2 and no stack", SLOW, async (args, message) => {
    const { status, stdout, stderr } = await runCli(args);
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("closes in order when one interrupt arrives twice", SLOW, async () => {
    const { child, exited } = await serve(roadFile(), "--skip-menu");
    child.kill("SIGINT");
    child.kill("SIGTERM");
    expect(await exited).toMatchObject({ status: 0, signal: null });
  });

  it("names a port that is taken, and ends by itself", SLOW, async () => {
    const squatter = createServer();
    onTestFinished(() => void squatter.close());
    await once(squatter.listen(0, "127.0.0.1"), "listening");
    const { port } = squatter.address();
    const { status, stderr } = await runCli([roadFile(), "--port", port, "--no-open"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`port ${port}`)]);
  });
});

// xdg-open hands the address to $BROWSER.
describe.runIf(process.platform === "linux")("the browser", () => {
  function standInBrowser() {
    const folder = scratchFolder({ browser: '#!/bin/sh\necho "$1" > "$0.opened"\n' });
    const browser = join(folder, "browser");
    chmodSync(browser, 0o755);
    return { env: { PATH: process.env.PATH, BROWSER: browser }, note: `${browser}.opened` };
  }

  it.each([() => "dooring", roadFile])("is opened, and finds the ride at its start", SLOW, async (scenario) => {
    const { env, note } = standInBrowser();
    const url = await startCli([scenario(), "--port", 0, "--skip-menu"], { env }).ready();
    await expect.poll(() => existsSync(note) && readFileSync(note, "utf8").trim()).toBe(url);
    const view = await connectView(url);
    await expect.poll(() => view.frame?.time).toBe(0);
    view.send({ type: "shown" });
    await expect.poll(() => view.frame.time).toBeGreaterThan(0);
  });
});

describe("the web server", () => {
  it("serves the game to its own origin and nothing else", async () => {
    const road = roadFile();
    const { url } = await serve(road);
    expect(await statusOf(url)).toBe(200);
    for (const path of ["/cli.js", "/../package.json", "/%2e%2e/package.json", road, "/constructor"]) {
      expect(await statusOf(url, { path })).toBe(404);
    }
    expect(await statusOf(url, { headers: { Host: "rebound.example" } })).toBe(403);
    await expect(connectView(url, { origin: "http://other.example" })).rejects.toThrow("403");
  });

  it("lets a page choose only from the menu, and survives rubbish", async () => {
    const { url } = await serve(roadFile());
    const view = await connectView(url);
    view.send({ type: "controls", power: "full" });
    view.send({ type: "start", choice: { scenario: roadFile() } });
    expect((await view.next("error")).message).toContain("not in the menu");
    view.socket.send("x".repeat(100_000));
    await once(view.socket, "close");
    expect(await (await connectView(url)).next("hello")).toMatchObject({ hasMenu: true });
  });

  it("needs a token beyond loopback", async () => {
    const { url } = await serve(roadFile(), "--listen", "0.0.0.0");
    const bare = url.split("?")[0];
    expect([await statusOf(url), await statusOf(bare), await statusOf(`${url}x`)]).toEqual([200, 403, 403]);
    await expect(connectView(bare)).rejects.toThrow("403");
    expect(await (await connectView(url)).next("hello")).toMatchObject({ hasMenu: true });
  });
});
