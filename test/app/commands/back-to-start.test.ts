import { createSocket } from "node:dgram";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { decodeFrame } from "../../../src/model/frames/codec.ts";
import { freePort, scratchFolder, startCli } from "../../support/cli.ts";
import { ARGS, folderWith, operate, PLAN, pageSocket, tablesOf } from "../../support/study.ts";
import { connectView } from "../../support/view.ts";

const ROAD = `version: 1
parameters: { speed: 5 }
roads: [{ id: a, points: [[0, 0], [900, 0]] }]
scenery: { fill: false }
`;
const SCRIPTED = `${ROAD}triggers: [{ time: 0.2, do: [{ mark: here }] }]\n`;

async function riding(scenario: string, ...flags: unknown[]) {
  const cwd = scratchFolder({ "a.yaml": scenario });
  const cli = startCli(["run", "a.yaml", "--skip-menu", "--port", 0, "--no-open", "--record", "r.kerbrec", ...flags], {
    cwd,
  });
  const view = await connectView(await cli.ready());
  const { scene } = await view.next("scene");
  const reach = (time: number) => expect.poll(() => view.frame?.time).toBeGreaterThan(time);
  /** Resolves when the ride that follows has run for a while. */
  const startOver = async (): Promise<void> => {
    view.send({ type: "reset-rider" });
    await view.next("paused");
    view.frame = undefined;
    await reach(0.5);
  };
  const quit = async () => {
    cli.child.kill("SIGINT");
    expect((await cli.exited).status).toBe(0);
    return tablesOf(cwd, ".");
  };
  await reach(0.5);
  return { cwd, view, scene, reach, startOver, quit };
}

/** Sends `datagram()` to a port of its own until the test ends. */
async function sender(datagram: () => string | Uint8Array): Promise<number> {
  const [socket, port] = [createSocket("udp4"), (await freePort()) as number];
  const timer = setInterval(() => socket.send(datagram(), port, "127.0.0.1"), 20);
  onTestFinished(() => {
    clearInterval(timer);
    socket.close();
  });
  return port;
}

async function sensorFlags(angle: () => number): Promise<unknown[]> {
  return ["--steering-port", await sender(() => angle().toFixed(2)), "--speed-port", await sender(() => "10.0")];
}

test("a scripted ride starts over in files of its own, under the same picture and with its keys held", async () => {
  const { cwd, view, startOver, quit } = await riding(SCRIPTED, "--fcd-output", "fcd.xml");
  view.send({ type: "controls", power: 1, brake: 0, steer: 0 });
  view.send({ type: "debug", on: true });
  await startOver();
  expect(view.frame.power).toBe(1);
  expect(view.messages.map(({ type }) => type)).toContain("debug");
  expect(view.messages.map(({ type }) => type)).not.toContain("scene");
  const { trials } = await quit();
  for (const name of ["fcd.xml", "fcd-2.xml"])
    expect(readFileSync(join(cwd, name), "utf8").match(/<timestep time="0.00"/g)).toHaveLength(1);
  expect(Object.fromEntries(trials.map(({ endReason, abandoned }) => [endReason, abandoned]))).toEqual({
    "the rider went back to the start": "true",
    quit: "false",
  });
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain("not counted: 1 ride");
});

test.each(["duration: 600", "rider: { start: { road: a, distance: 5 }, finish: { road: a, distance: 800 } }"])(
  "a ride that is left before its own end is abandoned: %s",
  async (end) => {
    const { view, quit } = await riding(ROAD + end);
    view.send({ type: "leave" });
    await view.next("idle");
    expect((await quit()).trials).toMatchObject([{ complete: "true", endReason: "the rider left", abandoned: "true" }]);
  },
);

test("with an outside EVI, only the rider goes back", async () => {
  const port = await freePort();
  await startCli(["evi", "a.yaml", "--port", port], { cwd: scratchFolder({ "a.yaml": ROAD }) }).ready();
  const { view, reach, quit } = await riding(SCRIPTED, "--evi-connect-on-launch=True", `--evi-port=${port}`);
  view.send({ type: "reset-rider" });
  await reach(view.frame.time + 1);
  expect((await quit()).trials).toMatchObject([{ resets: "1" }]);
});

test("starting over calibrates the handlebar, for later rides too", async () => {
  const { view, reach, startOver } = await riding(SCRIPTED, ...(await sensorFlags(() => 0.1)));
  await expect.poll(() => view.frame.users[0].steer).toBeCloseTo(-0.1);
  await startOver();
  expect(view.frame.users[0].steer).toBe(0);
  view.send({ type: "start", choice: { scenario: "a.yaml", vehicle: "bicycleInterface" } });
  await view.next("scene");
  view.frame = undefined;
  view.send({ type: "shown" });
  await reach(0.5);
  await expect.poll(() => view.messages.findLast(({ statuses }) => statuses)?.statuses.Bicycle.level).toBe("ok");
  expect(view.frame.users[0].steer).toBe(0);
});

test("starting over stands the bicycle model's pose on the start", async () => {
  const pose = new Uint8Array(Float64Array.of(50, 0, 0, 0, 0, 0, 0, 0).buffer);
  const { view, scene, startOver } = await riding(SCRIPTED, "--bicycle-port", await sender(() => pose));
  await expect.poll(() => view.frame.users[0].x).toBeCloseTo(scene.start.x - 50);
  await startOver();
  await expect.poll(() => view.messages.findLast(({ statuses }) => statuses)?.statuses.Bicycle.level).toBe("ok");
  expect(view.frame.users[0].x).toBeCloseTo(scene.start.x);
});

test("the operator calibrates the handlebar in a paused trial, and the next trial keeps that", async () => {
  let angle = 0.1;
  const cwd = folderWith(PLAN.replace(/questions.*/, ""), ROAD);
  const study = await operate(cwd, [...ARGS, ...(await sensorFlags(() => angle))]);
  const rider = await pageSocket(study.url, "/view");
  const steer = (): number => decodeFrame(rider.latest.frame.bytes).users[0].steer;
  const start = async (): Promise<void> => {
    await study.command("start", { phase: "riding" });
    rider.send({ type: "shown" });
    await study.reach({ statuses: { Bicycle: { level: "ok" } }, commands: ["pause", "finish", "quit"] });
  };
  await start();
  await study.command("pause", { pausedBy: "operator" });
  angle = 0.2;
  await expect
    .poll(() => {
      study.send({ type: "command", command: "calibrate", step: study.latest.state.step });
      return study.latest.state.notice;
    })
    .toContain("-11.5°");
  await study.command("finish", { phase: "ready" });
  await start();
  angle = 0.25;
  await expect.poll(steer).toBeCloseTo(-0.05, 3);
  expect((await tablesOf(cwd)).trials[0].notes).toContain("Handlebar calibrated");
});
