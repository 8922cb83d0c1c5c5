import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { Dealer, Request } from "zeromq";
import { decodeEnvelope } from "../../../../../src/links/evi/codec.ts";
import { numericId } from "../../../../../src/links/evi/ids.ts";
import { readRecording } from "../../../../links/evi/playback.ts";
import { at, commandsIn, EGO, NET, register, unregister, update, vehicleFrame } from "../../../../links/evi/support.ts";
import { freePort, runCli, scratchFolder, startCli } from "../../../../support/cli.ts";
import { describeWith, sharedPath } from "../../../../support/needs.ts";
import { SLOW } from "../../../../support/tiers.ts";

const FILES = {
  // Riders do not always keep to the lanes that are meant for them.
  "road.net.xml": NET.replace('id="in_0"', 'id="in_0" disallow="bicycle"'),
  "road.rou.xml": `<routes>
    <route id="through" edges="in east"/>
    <vehicle id="wägen" depart="0" route="through"/>
    <person id="walker" depart="0"><walk edges="south"/></person>
  </routes>`,
  "road.sumocfg": `<configuration><net-file value="road.net.xml"/><route-files value="road.rou.xml"/></configuration>`,
  "late.rou.xml": `<routes>
    <vType id="steady" sigma="0" maxSpeed="5" speedDev="0"/>
    <vehicle id="wägen" type="steady" depart="110" departPos="10" departSpeed="5"><route edges="in east"/></vehicle>
  </routes>`,
  "late.sumocfg": `<configuration>
    <net-file value="road.net.xml"/><route-files value="late.rou.xml"/><begin value="100"/>
  </configuration>`,
  "road.evi.ini":
    "[evi]\nsumo_config_file = road.sumocfg\ntriggers_file = staged.yaml\n[ego_vehicle]\nego_ids = ego-vehicle",
  "staged.yaml": `config: {}
triggers:
  - ego_xy: [205, -100, 0]
    spawn: [{vehicle_id: late, route_edges: [east], stops: [{edge: east, end_pos: 30, duration: 1000}]}]
    signals: [{vehicle_id: wägen, set_signals: [DOOR_OPEN_LEFT]}]
  - {ego_xy: [205, -120, 0], resume: [{vehicle_id: late}]}`,
};
const CAR = numericId("wägen");

const sumoOf = (child) => Number(execFileSync("pgrep", ["-P", String(child.pid)]));

async function serve(file, args, options) {
  const server = startCli(["evi", join(scratchFolder(FILES), file), "--port", 0, ...args], options);
  return { ...server, endpoint: await server.ready() };
}

/** A client that keeps the latest state of each fellow. */
function connectTo(endpoint, Socket = Dealer) {
  const socket = new Socket({ linger: 0 });
  socket.connect(endpoint);
  onTestFinished(() => socket.close());
  const client = { socket, fellows: new Map(), lights: [] };
  client.ask = async (...commands) => {
    await socket.send(vehicleFrame(...commands));
    const frames = await socket.receive();
    for (const command of commandsIn(frames)) {
      const report = command.register ?? command.update;
      if (report) client.fellows.set(report.id, report.state);
      else client.fellows.delete(command.unregister.id);
    }
    client.lights = frames.flatMap((frame) => decodeEnvelope(frame).lights?.junctions ?? []);
  };
  client.stand = async (steps, state) => {
    for (let step = 0; step < steps; step++) await client.ask(update(EGO, state));
  };
  return client;
}

function servesRiders(args) {
  it.each([
    [124_000, [expect.closeTo(80, -0.5)]],
    [24_000, []],
  ])("takes a start_time of %d for the simulation's own time, whatever its begin", SLOW, async (start, places) => {
    const rider = connectTo((await serve("late.sumocfg", [...args, "--start-time", start])).endpoint);
    await rider.ask(register(EGO, at(300)));
    expect([...rider.fellows.values()].map(({ position }) => position.x)).toEqual(places);
  });

  it("stops a car behind a standing rider, and lets it go when the rider leaves", SLOW, async () => {
    const { endpoint, child, exited } = await serve("road.sumocfg", args);
    const [rider, other] = [connectTo(endpoint), connectTo(endpoint, Request)];
    await rider.ask(register(EGO, at(100)));
    await rider.stand(300, at(100));
    const { position, speed } = rider.fellows.get(CAR);
    expect([...rider.fellows.keys()]).toEqual([CAR]);
    expect(speed).toBeLessThan(0.05);
    expect(position).toMatchObject({
      edgeId: "in",
      roadId: numericId("in"),
      angle: expect.closeTo(90),
      lon: expect.closeTo(9),
    });
    expect(position.x).toBeGreaterThan(92);
    expect(position.x).toBeLessThan(98.4);

    await other.ask(register(7, at(205, -50, { angle: -180 })));
    await rider.stand(1, at(100));
    expect([other.fellows.get(EGO).position.x, rider.fellows.get(7).position.angle]).toEqual([100, 180]);
    await rider.ask(unregister(EGO));
    for (let step = 0; step < 50; step++) await other.ask(update(7, at(205, -50)));
    expect(other.fellows.has(EGO)).toBe(false);
    expect(other.fellows.get(CAR).position.x).toBeGreaterThan(110);
    child.kill("SIGTERM");
    expect(await exited).toMatchObject({ status: 0, stderr: "" });
  });

  it("reads an .evi.ini, its environment and its triggers, and sends walkers when asked", SLOW, async () => {
    const env = { ...process.env, EVI_START_TIME: "4500" };
    const rider = connectTo((await serve("road.evi.ini", [...args, "--walkers"], { env })).endpoint);
    await rider.ask(register(EGO, at(205, -50)));
    expect(rider.lights).toMatchObject([{ id: numericId("light"), phase: 1, secondsToSwitch: expect.closeTo(1.5) }]);
    expect([...rider.fellows.keys()].sort()).toEqual([CAR, numericId("walker")].sort());
    await rider.stand(150, at(205, -100, { angle: 180 }));
    expect(rider.fellows.get(CAR).signals).toContain(512);
    expect(rider.fellows.get(numericId("walker")).position.y).toBeLessThan(-15);
    expect(rider.fellows.get(numericId("late")).position.lanePosition).toBeCloseTo(30, 0);
    expect([rider.fellows.get(numericId("late")).stopStates, rider.fellows.get(CAR).stopStates]).toEqual([[1], []]);
    await rider.stand(50, at(205, -120, { angle: 180 }));
    expect(rider.fellows.get(numericId("late")).position.lanePosition).toBeGreaterThan(40);
  });

  it("serves a bare net, and is not harmed by a bad client", SLOW, async () => {
    const { endpoint } = await serve("road.net.xml", args);
    const [rider, bad] = [connectTo(endpoint), connectTo(endpoint)];
    await bad.socket.send([Buffer.alloc(100, 255), Buffer.from("client-one")]);
    const places = [at(5000, 5000), at(Number.NaN), at(205, 0), at(300, 40), at(0, 0, { speed: -5 }), at(410, 0)];
    for (const place of places) {
      await bad.ask(register(EGO, place), unregister(5));
      await rider.stand(1, at(100));
    }
    await bad.socket.send(Buffer.alloc(1 << 20));
    await rider.stand(3, at(100));
    expect(rider.lights).toHaveLength(1);
  });
}

describe("with the built-in traffic", () => {
  servesRiders([]);

  it("names the fix when SUMO is missing", async () => {
    const args = ["run", join(scratchFolder(FILES), "road.sumocfg"), "--sumo", "--headless"];
    expect(await runCli(args, { env: {} })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("apt install sumo"),
    });
  });
});

describeWith(["sumo"], "with SUMO", () => {
  servesRiders(["--sumo"]);

  it("shows the lights that SUMO itself writes", SLOW, async () => {
    const folder = scratchFolder({
      ...FILES,
      "log.add.xml": '<additional><timedEvent type="SaveTLSStates" source="light" dest="lights.xml"/></additional>',
    });
    const args = "-c road.sumocfg -a log.add.xml --step-length 0.1 --end 25 -X never".split(" ");
    execFileSync("sumo", args, { cwd: folder, stdio: "ignore" });
    const written = [...readFileSync(join(folder, "lights.xml"), "utf8").matchAll(/<tlsState .* state="(\w+)"/g)];
    expect(written).toHaveLength(250);
    const rider = connectTo((await serve("road.sumocfg", ["--sumo"])).endpoint);
    await rider.ask(register(EGO, at(100)));
    for (const [, state] of written) {
      await rider.stand(1, at(100));
      expect(rider.lights[0].signals.map((signal) => "oruGy"[signal.state]).join("")).toBe(state);
    }
  });

  it("rides in SUMO's traffic with one command, and leaves no SUMO behind", SLOW, async () => {
    const folder = scratchFolder(FILES);
    const run = startCli(
      ["run", join(folder, "road.sumocfg"), "--sumo", "--headless", "--fcd-output", "fcd.xml", "--duration", 3],
      { cwd: folder },
    );
    await run.ready();
    const sumo = sumoOf(run.child);
    expect((await run.exited).status).toBe(0);
    expect(readFileSync(join(folder, "fcd.xml"), "utf8")).toContain(`id="${numericId("walker")}"`);
    expect(() => process.kill(sumo, 0)).toThrow("ESRCH");
  });

  it("fails with a plain message when SUMO dies", async () => {
    const { endpoint, child, exited } = await serve("road.sumocfg", ["--sumo"]);
    process.kill(sumoOf(child), "SIGKILL");
    const { socket } = connectTo(endpoint);
    for (const command of [register, update]) await socket.send(vehicleFrame(command(EGO, at(100))));
    expect(await exited).toMatchObject({ status: 1, stderr: "Error: SUMO stopped unexpectedly (SIGKILL)\n" });
  });

  it("joins a running SUMO if the ini names no configuration, and ends it", async () => {
    const port = await freePort();
    const cwd = scratchFolder({ ...FILES, "x.evi.ini": `sumo_network_file = road.net.xml\nsumo_port = ${port}` });
    const sumo = spawn("sumo", ["-c", "road.sumocfg", "-X", "never", "--remote-port", String(port)], { cwd });
    onTestFinished(() => void sumo.kill("SIGKILL"));
    const ended = once(sumo, "exit");
    const server = startCli(["evi", "x.evi.ini", "--sumo", "--port", 0], { cwd });
    const rider = connectTo(await server.ready());
    await rider.stand(3, at(100));
    expect(rider.fellows.has(CAR)).toBe(true);
    server.child.kill("SIGTERM");
    expect(await ended).toEqual([0, null]);
  });

  it("passes on SUMO's own complaint", async () => {
    const config = FILES["road.sumocfg"].replace("<net-file", '<no-such-option value="1"/><net-file');
    const { status, stderr } = await runCli([
      "evi",
      join(scratchFolder({ ...FILES, "road.sumocfg": config }), "road.sumocfg"),
      "--sumo",
      "--port",
      0,
    ]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/SUMO stopped.*no-such-option/s)]);
  });
});

describeWith(["shared", "sumo"], "in place of the VCE's server", () => {
  it.each([
    ["example-intersection", "network.sumocfg", 1],
    ["paderborn-north", "paderborn-north.sumo.cfg", 2.5],
  ])("answers the requests of %s as it did", SLOW, async (name, config, scale) => {
    const { requests, expected } = readRecording(sharedPath("evi", name));
    const source = sharedPath("corpus", `vce-${name}`);
    const files = Object.fromEntries(readdirSync(source).map((file) => [file, readFileSync(join(source, file))]));
    // The demand with which it was recorded.
    files[config] = String(files[config]).replace("</configuration>", `<scale value="${scale}"/>$&`);
    const ini = Object.keys(files).find((file) => file.endsWith(".evi.ini"));
    const start = ["--start-time", expected.sumo_start_time_s * 1000];
    const server = startCli(["evi", ini, "--sumo", "--port", 0, ...start], { cwd: scratchFolder(files) });
    const rider = connectTo(await server.ready());
    let exchanges = 0;
    for (const { exchange, live_fellows, vehicles, traffic_lights } of expected.checkpoints) {
      while (exchanges <= exchange) await rider.ask(...commandsIn(requests[exchanges++]));
      expect(rider.fellows.size).toBe(live_fellows);
      for (const { id, px, py, lon, lat, speed, signal_sum, edge_id } of vehicles) {
        const place = { x: expect.closeTo(px), y: expect.closeTo(py), edgeId: edge_id };
        const position = { ...place, lon: expect.closeTo(lon, 7), lat: expect.closeTo(lat, 7) };
        expect(rider.fellows.get(id)).toMatchObject({ position, speed: expect.closeTo(speed), signalSum: signal_sum });
      }
      for (const { id, state, phase_nr, program_id, time_to_switch_s } of traffic_lights) {
        const { signals, phase, program, secondsToSwitch } = rider.lights.find((light) => light.id === id);
        expect(signals.map((signal) => "orugy"[signal.state]).join("")).toBe(state);
        expect([phase, program, secondsToSwitch]).toEqual([phase_nr, program_id, expect.closeTo(time_to_switch_s)]);
      }
    }
  });
});

it("names a port that is taken, with the status of bad usage", async () => {
  const taken = new URL(await startCli(["evi", "close-pass", "--port", 0]).ready()).port;
  const { status, stderr } = await runCli(["evi", "close-pass", "--port", taken]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`cannot listen on 127.0.0.1:${taken}`)]);
});
