import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Simulation } from "../../../src/app/ride/simulation.ts";
import { randomStream } from "../../../src/base/random.ts";
import { decodeEnvelope } from "../../../src/links/evi/codec.ts";
import { linkWorld } from "../../../src/links/evi/link.ts";
import { clock } from "../../../systems/clock.ts";
import { despawn } from "../../../systems/despawn.ts";
import { egoSync } from "../../../systems/ego-sync.ts";
import { eviReceive } from "../../../systems/evi-receive.ts";
import { interpolation } from "../../../systems/interpolation.ts";
import { parking } from "../../../systems/parking.ts";
import { newClient } from "./support.ts";

export const EVI_SYSTEMS = [clock, parking, eviReceive, interpolation, egoSync, despawn];

/** A world whose client believes itself connected. The caller plays the server. */
export function linkedSimulation(scenario) {
  const client = newClient();
  const simulation = new Simulation(scenario, { rider: true }, EVI_SYSTEMS);
  linkWorld(simulation.world, { client, descriptions: new Map() });
  client.connected();
  return { simulation: simulation.start(), client, world: simulation.world };
}

/** The recording whose files start with `base`. */
export function readRecording(base) {
  const lines = gunzipSync(readFileSync(`${base}.jsonl.gz`))
    .toString()
    .trim()
    .split("\n");
  const [requests, replies] = ["request", "reply"].map((key) =>
    lines.map((line) => JSON.parse(line)[key].map((frame) => Buffer.from(frame, "base64"))),
  );
  const expected = JSON.parse(readFileSync(`${base}.expected.json`, "utf8"));
  return { requests, replies: replies.filter((reply) => reply.length > 0), expected, net: `${base}.net.xml` };
}

function reportsIn(frames) {
  const commands = frames.flatMap((frame) => decodeEnvelope(frame).vehicle?.commands ?? []);
  const reports = commands.flatMap(({ register, update }) => register ?? update ?? []);
  return new Map(reports.map(({ id, state }) => [String(id), state]));
}

/**
 * Answers each request with the next reply, 0 to 80 ms late, and every hundredth 1 s late. Measures each fellow on each
 * tick: `back` and `excess` are the worst step backwards and beyond its speed, in metres. `errors` (m) and `lags` (s) are
 * against the line between two reports, each taken to hold at its request, outside a stall and the second after it.
 */
export function measurePlayback(scenario, replies) {
  const { simulation, client, world } = linkedSimulation(scenario);
  const { Pose, RoadUser } = world.components;
  const random = randomStream(1, "jitter");
  const reports = replies.map(reportsIn);
  const result = { back: 0, excess: 0, stallLead: 0, errors: [], lags: [] };
  const last = new Map();
  let [asked, askedAt, dueAt, calmFrom] = [-1, 0, Number.POSITIVE_INFINITY, 0];
  while (asked < replies.length - 2) {
    if (world.tick >= dueAt) {
      client.receive(replies[asked]);
      dueAt = Number.POSITIVE_INFINITY;
    }
    simulation.step();
    if (client.outbox.pop()) {
      const stalls = ++asked % 100 === 50;
      askedAt = world.tick;
      dueAt = askedAt + (stalls ? 100 : Math.floor(random() * 9));
      if (stalls) calmFrom = dueAt + 100;
    }
    for (const [name, entity] of world.roadUsersByName) {
      const [from, to] = [reports[asked].get(name), reports[asked + 1].get(name)];
      const [x, y, east, north] = [
        Pose.x[entity],
        Pose.y[entity],
        Math.cos(Pose.heading[entity]),
        Math.sin(Pose.heading[entity]),
      ];
      const before = last.get(RoadUser.serial[entity]);
      last.set(RoadUser.serial[entity], { x, y });
      if (!from || !to || !before) continue;
      result.back = Math.max(result.back, (before.x - x) * east + (before.y - y) * north);
      result.excess = Math.max(result.excess, Math.hypot(x - before.x, y - before.y) - from.speed * 0.01);
      const share = Math.min((world.tick - askedAt) / 10, 1);
      const dx = from.position.x + (to.position.x - from.position.x) * share - x;
      const dy = from.position.y + (to.position.y - from.position.y) * share - y;
      if (world.tick < calmFrom) result.stallLead = Math.max(result.stallLead, Math.hypot(dx, dy));
      else if (from.speed > 1) {
        result.errors.push(Math.hypot(dx, dy));
        result.lags.push((dx * east + dy * north) / from.speed);
      }
    }
  }
  return result;
}

export const percentile = (values, share) => Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)];
