import { once } from "node:events";
import { createServer } from "node:net";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { posesIn } from "../../../src/sim/robots/multi-node.ts";
import { parseObjectLine, parseRequest } from "../../../src/sim/robots/request-line.ts";
import { freePort, runCli, startCli } from "../../support/cli.ts";
import { lineClient, runWithServices } from "../../support/lines.ts";
import { SLOW } from "../../support/tiers.ts";
import { yard, yardFile } from "./yard.ts";

describe("the services port", () => {
  it("joins split lines, and fails malformed ones", async () => {
    const client = await lineClient((await runWithServices("robot-bike")).port);
    client.socket.write("a simulation list_");
    await new Promise((later) => setTimeout(later, 50));
    client.socket.write("robots\r\n\n");
    expect(await client.next()).toBe('a SUCCESS ["bike"]');
    for (const [line, cause] of [
      ["b", "expected ID COMPONENT"],
      ["b time sleep [1", "not JSON"],
      ["b time sleep {}", "JSON list"],
      ["b time sleep []", "wrong # of parameters"],
      ['b time sleep ["long"]', "seconds"],
      ["b time constructor", "no service"],
      ["b __proto__ now", "no component"],
    ]) {
      client.socket.write(`${line}\n`);
      expect(await client.next()).toMatch(new RegExp(`^b FAILED ".*${cause}`));
    }
  });

  it("drops a client that speaks HTTP or never ends its line, and serves on", async () => {
    const { port } = await runWithServices("robot-bike");
    for (const text of ["POST / HTTP/1.1\r\nHost: localhost\r\n\r\n1 simulation quit\n", "x".repeat(300_000)]) {
      const client = await lineClient(port);
      client.socket.write(text);
      await client.closed;
    }
    expect(await (await lineClient(port)).rpc("simulation", "list_robots")).toEqual(["bike"]);
  });

  it("stops reading from a client that never reads, serves others, and still quits", SLOW, async () => {
    const { port, exited } = await runWithServices("robot-bike");
    const deaf = await lineClient(port);
    deaf.socket.removeAllListeners("data").pause();
    deaf.socket.write("1 bike.laser get_local_data\n".repeat(1_500_000));
    const client = await lineClient(port);
    await client.rpc("time", "set_time_scale", 20);
    await client.rpc("time", "sleep", 20);
    expect(deaf.socket.writableLength).toBeGreaterThan(0);
    await client.rpc("simulation", "quit");
    expect((await exited).status).toBe(0);
  });

  it("lets replies overtake each other, and preempts on cancel", async () => {
    const client = await lineClient((await runWithServices("robot-bike")).port);
    client.socket.write("slow time sleep [9999]\nquick simulation list_robots\n");
    expect(await client.next()).toMatch(/^quick SUCCESS/);
    client.socket.write("slow cancel\n");
    expect(await client.next()).toMatch(/^slow PREEMPTED/);
  });

  it("closes what it had opened when a later port is taken", async () => {
    const squatter = createServer();
    onTestFinished(() => void squatter.close());
    await once(squatter.listen(0, "127.0.0.1"), "listening");
    const { status, stderr } = await runCli(["robot-bike", "--headless", "--services-port", squatter.address().port]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("cannot listen for services")]);
  });
});

it("runs in lock step, and gives the same run again after a reset", SLOW, async () => {
  const syncPort = await freePort();
  const sensors = [{ name: "pose", type: "pose", frequency: 100, modifiers: ["pose_noise"], streams: ["socket"] }];
  const { port } = await runWithServices(yardFile({ bike: { sensors } }), "--time-sync-port", syncPort);
  const [sync, client] = [await lineClient(syncPort), await lineClient(port)];
  await expect.poll(() => client.rpc("time", "mode")).toBe("Synchronised");
  const stream = await lineClient(await client.rpc("simulation", "get_stream_port", "bike.pose"));
  async function run() {
    await client.rpc("simulation", "reset_objects");
    await client.rpc("bike.v_omega", "set_speed", 3, -0.2);
    const lines = [];
    for (let tick = 0; tick < 300; tick++) {
      sync.socket.write("x");
      lines.push(await stream.next());
    }
    return lines;
  }
  const first = await run();
  expect(first.map((line) => JSON.parse(line).timestamp)).toEqual(first.map((_, tick) => tick / 100));
  expect(await client.rpc("time", "now")).toBe(2.99);
  expect(await run()).toEqual(first);
  sync.socket.end();
  await expect.poll(() => client.rpc("time", "now")).toBeGreaterThan(3.1);
});

it("shows two nodes each other's robots, and goes on when a node or the server is lost", SLOW, async () => {
  const port = await freePort();
  const startServer = async () => {
    const server = startCli(["multinode", "--port", port]);
    await server.ready();
    return server;
  };
  const server = await startServer();
  const node = async (name, start) => {
    const cli = await runWithServices(
      "robot-bike",
      "--multinode",
      `127.0.0.1:${port}`,
      `--set=name=${name}`,
      `--set=start=${start}`,
    );
    const { rpc } = await lineClient(cli.port);
    return { ...cli, rpc, sees: async (other) => (await rpc("simulation", "get_scene_objects"))[other]?.[1][0] };
  };
  const [anna, ben] = [await node("anna", 0), await node("ben", 10)];
  await expect.poll(() => anna.sees("ben")).toBe(10);
  await ben.rpc("ben.waypoint", "goto", 14, -2, 0, 0.001, 8);
  await expect.poll(() => anna.sees("ben")).toBeCloseTo(14, 2);
  expect(await ben.sees("anna")).toBe(0);

  server.child.kill("SIGKILL");
  await expect.poll(() => anna.sees("ben")).toBeUndefined();
  await anna.rpc("time", "sleep", 0.2);
  await startServer();
  await expect.poll(() => anna.sees("ben")).toBeCloseTo(14, 2);
  ben.child.kill("SIGKILL");
  await expect.poll(() => anna.sees("ben")).toBeUndefined();
  await anna.rpc("simulation", "quit");
  expect((await anna.exited).status).toBe(0);
});

it("simulates only its own node's robots, and says when another node has one of the same name", async () => {
  const server = createServer((socket) => {
    socket.on("error", () => {}).on("data", () => socket.write('{"bike": [[5, 5, 0], [0, 0, 0]]}\n'));
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const robots = ["one", "two"].map((node, at) => ({
    name: `van_${node}`,
    type: "car",
    start: [50 + 20 * at, 0],
    node,
  }));
  const address = `127.0.0.1:${server.address().port}`;
  const { port, output } = await runWithServices(yardFile({ robots }), "--multinode", address, "--node", "two");
  expect(await (await lineClient(port)).rpc("simulation", "list_robots")).toEqual(["bike", "van_two"]);
  await expect.poll(() => output.stderr).toContain(`another node's "bike" is left out`);
});

it("lets a call overrule a streamed command that came before it", async () => {
  const syncPort = await freePort();
  const actuators = [{ name: "motion", type: "v_omega", streams: ["socket"] }];
  const { port } = await runWithServices(yardFile({ bike: { actuators } }), "--time-sync-port", syncPort);
  const [sync, { rpc }] = [await lineClient(syncPort), await lineClient(port)];
  await expect.poll(() => rpc("time", "mode")).toBe("Synchronised");
  const stream = await lineClient(await rpc("simulation", "get_stream_port", "bike.motion"));
  stream.socket.end('{"v": 5, "w": 0}\n');
  await stream.closed;
  await rpc("bike.motion", "stop");
  sync.socket.end();
  await rpc("time", "sleep", 0.2);
  expect((await rpc("bike.pose", "get_local_data")).x).toBe(0);
});

it("obeys the last command of a flood", async () => {
  const { rpc } = await lineClient((await runWithServices("robot-bike")).port);
  const stream = await lineClient(await rpc("simulation", "get_stream_port", "bike.motion"));
  stream.socket.end(`${"x\n".repeat(1_000_000)}{"v": 2, "w": 0}\n`);
  await expect.poll(async () => (await rpc("bike.pose", "get_local_data")).x).toBeGreaterThan(0.1);
});

it("prints the calls of a component whose log level asks for it, and moves the free camera", async () => {
  const { port, exited } = await runWithServices("robot-bike");
  const { rpc } = await lineClient(port);
  await rpc("simulation", "set_camarafp_position", [1, 2, 3]);
  expect(await rpc("simulation", "get_camarafp_position")).toEqual([1, 2, 3]);
  for (const level of ["debug", "ERROR"]) {
    await rpc("simulation", "set_log_level", "bike", level);
    await rpc("bike.motion", "set_speed", level.length, 0);
  }
  await rpc("simulation", "quit");
  expect((await exited).stderr.match(/.*: SUCCESS/g)).toEqual(['bike.motion "set_speed" [5,0]: SUCCESS']);
});

describe("decoding", () => {
  it("drops poses that are not finite, as Python writes them", () => {
    const line =
      '{"NaN": [[1, 2, 0], [0, 0, 1]], "b": [[NaN, 2, 0], [0, 0, 0]], "c": [[1e999, 0, 0], [0, 0, -Infinity]], "__time": [1, 2, 3]}';
    expect([...posesIn(parseObjectLine(line))]).toEqual([
      [
        "NaN",
        [
          [1, 2, 0],
          [0, 0, 1],
        ],
      ],
    ]);
  });

  it("makes a request, a cancel or a cause of any line", () => {
    const word = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.json(),
      fc.constantFrom("cancel", "[".repeat(5000) + "]".repeat(5000)),
    );
    const property = fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      const request = parseRequest(words.join(" "));
      expect(request.id).not.toMatch(/\s/);
      if (request.kind === "call") expect(JSON.stringify(request.args)).toMatch(/^\[/);
    });
    fc.assert(property, { seed: 9, numRuns: 1000 });
  });

  it("stays finite whatever arguments a service gets", SLOW, async () => {
    const { simulation, call } = await yard();
    const { components } = call("simulation", "details").robots[0];
    const services = Object.entries(components).flatMap(([name, each]) =>
      each.services.map((service) => [name, service]),
    );
    const property = fc.property(
      fc.constantFrom(...services),
      fc.array(fc.oneof(fc.double(), fc.integer({ min: -9, max: 9 }), fc.jsonValue()), { maxLength: 5 }),
      (named, args) => {
        try {
          call(...named, ...args);
        } catch (error) {
          expect(error.message).toMatch(/wrong #|: |no property/);
        }
        simulation.step();
        const { x, y, heading, speed } = simulation.roadUser("bike");
        expect(x + y + heading + speed).toSatisfy(Number.isFinite);
      },
    );
    fc.assert(property, { seed: 10, numRuns: 1500 });
  });
});
