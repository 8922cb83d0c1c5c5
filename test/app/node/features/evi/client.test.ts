import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { Router } from "zeromq";
import { openRide } from "../../../../../src/app/node/open-ride.ts";
import { nodeClock } from "../../../../../src/app/node/process/node-clock.ts";
import { pace } from "../../../../../src/app/ride/pacer.ts";
import { compassFromHeading } from "../../../../../src/base/geometry/angles.ts";
import { eviPort } from "../../../../../src/links/evi/link.ts";
import { SHAPES } from "../../../../../src/model/vehicles/kinds.ts";
import { EVI_SYSTEMS, readRecording } from "../../../../links/evi/playback.ts";
import { at, NET, register, StrictServer, update, vehicleFrame } from "../../../../links/evi/support.ts";
import { freePort, runCli, scratchFolder, startCli } from "../../../../support/cli.ts";
import { readCsv } from "../../../../support/csv.ts";
import { describeWith, sharedPath } from "../../../../support/needs.ts";
import { load, loadTexts } from "../../../../support/scenarios.ts";
import { SLOW } from "../../../../support/tiers.ts";

/** A real ROUTER. `answer` gives the frames of a reply, or nothing for silence. */
async function listen(port, answer) {
  const router = new Router({ linger: 0 });
  await expect.poll(() => router.bind(`tcp://127.0.0.1:${port}`).then(() => true)).toBe(true);
  onTestFinished(() => router.close());
  void (async () => {
    for await (const [sender, ...frames] of router) {
      expect([sender.length, frames.length]).toEqual([5, 1]);
      const reply = await answer(frames[0]);
      if (reply && !router.closed) await router.send([sender, ...reply]);
    }
  })();
  return router;
}

async function listenStrictly(port, change = (reply) => reply) {
  const server = new StrictServer();
  return { server, router: await listen(port, (frame) => change(server.answer(frame))) };
}

async function prepare(port, scenario) {
  const options = { settings: { rider: true }, schedule: EVI_SYSTEMS };
  const choice = { evi: { address: "127.0.0.1", port } };
  const ride = await openRide(scenario ?? (await loadTexts({ "road.net.xml": NET })), options, { choice });
  onTestFinished(() => ride.finish("the test ended"));
  return ride;
}

async function start(port) {
  const ride = await prepare(port);
  void pace(ride, nodeClock);
  return ride;
}

const statusOf = (ride) => () => ride.world.statuses.get("EVI");

it("raises an alarm for a slow server, and analyze tells the lag", SLOW, async () => {
  const [port, cwd] = [await freePort(), scratchFolder({ "road.net.xml": NET })];
  const { server } = await listenStrictly(port, (reply) => sleep(300, reply));
  const link = ["--evi-connect-on-launch=True", `--evi-port=${port}`];
  const { child, output, exited } = startCli(["run", "road.net.xml", "--headless", "--record", "a", ...link], { cwd });
  await expect.poll(() => output.stderr).toMatch(/Alarm: EVI: .* is too slow: the traffic is \d+ s behind/);
  await expect.poll(() => server.log.length).toBeGreaterThan(12);
  child.kill("SIGINT");
  await exited;
  const { stdout, stderr } = await runCli(["analyze", "a", "--json", "--events", "events.csv"], { cwd });
  const [{ alarms, duration }] = JSON.parse(stdout);
  const events = readCsv(cwd, "events.csv");
  const lags = events.filter(({ type }) => type === "traffic-lag").map(({ value }) => Number(value));
  expect([alarms, lags.slice(0, 2)]).toEqual([["EVI"], [1, 2]]);
  expect(lags.at(-1)).toBeLessThan(duration - (server.log.length - 2) / 10);
  expect(stderr).toContain(`a: the EVI's traffic had fallen ${lags.at(-1)} s behind`);
});

it("waits for a late server, meets its successor, and leaves in order", SLOW, async () => {
  const port = await freePort();
  const ride = await start(port);
  expect(ride.world.settings.builtInTraffic).toBe(false);
  await expect.poll(statusOf(ride)).toEqual({ level: "alarm", text: expect.stringContaining("nothing listens") });
  const first = await listenStrictly(port, (reply) => [...reply, vehicleFrame(update(1, at(5)))]);
  await expect.poll(() => ride.world.roadUsersByName.has("1")).toBe(true);
  first.router.close();
  await expect.poll(statusOf(ride)).toEqual({ level: "alarm", text: expect.stringContaining("nothing listens") });
  const { server } = await listenStrictly(port);
  await expect.poll(() => server.log.slice(0, 3)).toEqual(["register ego", "update ego", "update ego"]);
  expect([statusOf(ride)().level, ride.world.roadUsersByName.has("1")]).toEqual(["ok", false]);
  await ride.finish("done");
  await expect.poll(() => server.log.at(-1)).toBe("unregister ego");
});

it("carries on with the same server after a cut connection", async () => {
  const port = await freePort();
  const { server } = await listenStrictly(port);
  const sockets = [];
  const proxy = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  await start(proxy.address().port);
  await expect.poll(() => server.log.length).toBeGreaterThan(2);
  for (const socket of sockets) socket.destroy();
  await expect.poll(() => server.log).toContain("unregister other");
  expect([server.death, server.egos.size]).toEqual([undefined, 1]);
});

it("recovers from a reply that never comes, and finishes though the server is silent", SLOW, async () => {
  const port = await freePort();
  let isSilent = false;
  const { server } = await listenStrictly(port, (reply) => !isSilent && reply);
  const ride = await start(port);
  await expect.poll(() => statusOf(ride)().level).toBe("ok");
  for (const recovers of [true, false]) {
    isSilent = true;
    await expect.poll(() => statusOf(ride)().text).toContain("silent");
    if (!recovers) break;
    isSilent = false;
    for (let tick = 0; tick < 1000; tick++) ride.step();
    await expect.poll(() => statusOf(ride)().level).toBe("ok");
  }
  expect(await ride.finish("done")).toEqual({ reason: "done", error: undefined });
  expect([server.death, server.log.at(-1)]).toEqual([undefined, "update ego"]);
});

it("says nothing for a ride that never starts, and keeps its ego and fellows through a reset", async () => {
  const port = await freePort();
  let command = register(1, at(5), 2);
  const { server } = await listenStrictly(port, (reply) => [...reply, vehicleFrame(command)]);
  const unused = await prepare(port);
  const ride = await start(port);
  const shape = () => SHAPES[ride.world.components.RoadUser.shape[ride.world.roadUsersByName.get("1")]];
  await expect.poll(shape).toBe("lorry");
  await unused.finish("never started");
  command = update(1, at(5));
  const before = server.log.length;
  await expect.poll(() => server.log.length).toBeGreaterThan(before + 1);
  ride.reset();
  await expect.poll(shape).toBe("lorry");
  expect(server.log.filter((entry) => entry !== "update ego")).toEqual(["register ego"]);
});

it("connects by the VCE's options, and unregisters when interrupted", async () => {
  const port = await freePort();
  const { server } = await listenStrictly(port);
  const options = ["--scenario=road.net.xml", "--evi-address=localhost", `--evi-port=${port}`];
  const cwd = scratchFolder({ "road.net.xml": NET });
  const { child, exited } = startCli(["run", "--headless", ...options, "--evi-connect-on-launch=True"], { cwd });
  await expect.poll(() => server.log.slice(0, 2)).toEqual(["register ego", "update ego"]);
  child.kill("SIGINT");
  expect((await exited).status).toBe(0);
  await expect.poll(() => server.log.at(-1)).toBe("unregister ego");
});

describeWith(["shared"], "the recordings of the VCE's server", () => {
  it.each(["example-intersection", "paderborn-north"])("%s gives its expected values", SLOW, async (name) => {
    const { replies, expected, net } = readRecording(sharedPath("evi", name));
    const port = await freePort();
    await listen(port, () => replies.shift());
    const ride = await prepare(port, await load(net));
    const { world } = ride;
    const { client } = eviPort(world).link;
    const { lanes, edges, lights } = world.scenario.network;
    let exchanges = 0;
    for (const { exchange, live_fellows, vehicles, traffic_lights } of expected.checkpoints) {
      for (; exchanges <= exchange; exchanges++) {
        while (client.inbox.length === 0) {
          if (!client.isWaiting) ride.step();
          await new Promise(setImmediate);
        }
        ride.step();
      }
      const { Report, Fellow, Lamps, LanePlace, RoadUser, Pose } = world.components;
      expect(world.roadUsersByName.size - 1).toBe(live_fellows);
      for (const { id, px, py, angle, speed, type, signal_sum, edge_id, lane_id, s_frac } of vehicles) {
        const entity = world.roadUsersByName.get(String(id));
        const lane = lanes[LanePlace.lane[entity]];
        expect([Report.x[entity], Report.y[entity], Fellow.speed[entity]]).toEqual([px, py, speed]);
        expect([edges[lane.edge].id, lane.index, LanePlace.position[entity]]).toEqual([edge_id, lane_id, s_frac]);
        expect(Lamps.signals[entity]).toBe(signal_sum);
        expect(RoadUser.typeName[entity]).toBe(["undefined", "passenger", "truck", "bicycle"][type]);
        expect(Math.cos(((compassFromHeading(Pose.heading[entity]) - angle) * Math.PI) / 180)).toBeGreaterThan(0.95);
      }
      for (const { name: id, state } of traffic_lights) {
        const light = lights.findIndex((candidate) => candidate.id === id);
        const { letters, offsets } = world.signals;
        expect(String.fromCharCode(...letters.subarray(offsets[light], offsets[light + 1]))).toBe(state);
      }
    }
    expect(exchanges).toBeGreaterThan(290);
  });
});
