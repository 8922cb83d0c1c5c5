import fc from "fast-check";
import { expect, it } from "vitest";
import { randomStream } from "../../../src/base/random.ts";
import { waitingDepartures } from "../../../src/sim/traffic/departures.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../../../src/sim/traffic/state/traffic.ts";
import { describeWith } from "../../support/needs.ts";
import { advance } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { makeNet } from "./nets.ts";
import { Referee } from "./referee.ts";
import { startOn } from "./street.ts";

const TRIPS = 120;
const TYPES = `<vType id="any" speedDev="0.1"/><vType id="van" vClass="delivery"/><vType id="lorry" vClass="truck"/>`;

const towns = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  lanes: fc.constantFrom(1, 2, 3),
  spacing: fc.constantFrom(25, 45, 100),
  junctions: fc.constantFrom("priority", "traffic_light", "right_before_left", "allway_stop"),
  extra: fc.constantFrom(
    "",
    "--lefthand",
    "--no-internal-links",
    "--turn-lanes 1",
    "--bikelanes.guess --bikelanes.guess.min-speed 1",
  ),
});

function startTown({ seed, lanes, spacing, junctions, extra }) {
  const layout = `--rand --rand.iterations 14 --rand.min-distance ${spacing} --rand.max-distance ${spacing * 2.5}`;
  const net = makeNet(
    "netgenerate",
    `${layout} --seed ${seed} -L ${lanes} --rand.random-lanenumber -j ${junctions} ${extra}`,
  );
  const edges = [...net.matchAll(/<edge id="([^:"]+)"/g)].map(([, id]) => id);
  const random = randomStream(seed, "trips");
  const pick = (list) => list[Math.floor(random() * list.length)];
  const trips = Array.from({ length: TRIPS }, (_, at) => {
    const type = pick(["any", "any", "any", "any", "bike", "racer", "van", "lorry", "bus"]);
    return `<trip id="${at}" type="${type}" depart="${at * 2}" from="${pick(edges)}" to="${pick(edges)}" departLane="best" departSpeed="max"/>`;
  });
  return startOn(net, TYPES + trips.join(""), { seed });
}

/** Notes who passes a stop line on red, or on an orange that began while they could easily have stopped. */
function lightWatcher(offences) {
  const couldStop = new Set();
  const before = new Map();
  return (world) => {
    const { Drive, Driver, Way, tracks, passages } = trafficOf(world);
    for (const [name, entity] of world.roadUsersByName) {
      const next = Way.next[entity];
      if (!Drive.activity[entity] || next < 0) continue;
      const link = passages.of.link[next];
      const letter = String.fromCharCode(world.signals.letters[tracks.signal[link]] ?? 79);
      const toLine = passages.of.startAt[next] - Drive.odometer[entity];
      const [key, speed] = [`${name} ${link}`, Drive.speed[entity]];
      if (!"yr".includes(letter)) couldStop.delete(key);
      else if (toLine > speed * (0.6 + speed / (2 * Driver.decel[entity])) + 0.2 - trafficOf(world).gates.holdAt[link])
        couldStop.add(key);
      const hasEntered = toLine < 0 && before.get(name) === key;
      if (hasEntered && (letter === "r" || couldStop.has(key)))
        offences.push(`${name} on ${letter} at ${world.time} s`);
      before.set(name, toLine < 0 ? "" : key);
    }
  };
}

describeWith(["sumo"], "traffic on random networks", () => {
  it("keeps bodies apart, obeys lights, brings everyone home and leaks no booking", {
    ...SLOW,
    timeout: 600_000,
  }, async () => {
    const holds = fc.asyncProperty(towns, async (town) => {
      const simulation = await startTown(town);
      const { world } = simulation;
      const [referee, offences] = [new Referee(), []];
      const watchLights = lightWatcher(offences);
      const statistics = trafficStatistics(world);
      while (world.time < 1500 && (world.time < 2 * TRIPS || statistics.running + waitingDepartures(world) > 0)) {
        advance(simulation, 0.1);
        watchLights(world);
        if (world.tick % 30 === 9) referee.look(world);
      }
      const { inserted, arrived, teleports } = statistics;
      const faults = {
        overlaps: [...referee.overlaps],
        jumps: [...referee.jumps],
        offences,
        teleports,
        missing: inserted - arrived,
      };
      expect(faults).toEqual({ overlaps: [], jumps: [], offences: [], teleports: 0, missing: 0 });
      expect(inserted).toBeGreaterThan(TRIPS / 2);
      const { passages, order } = trafficOf(world);
      expect(new Set(passages.firstOn)).toEqual(new Set([-1]));
      expect(
        new Set([...passages.booked, ...world.components.Crossing.booked, ...passages.leaving, ...order.count]),
      ).toEqual(new Set([0]));
    });
    await fc.assert(holds, { seed: 1, numRuns: 12, endOnFailure: true });
  });

  it("gives equal bytes for equal seeds", async () => {
    const town = { seed: 7, lanes: 2, spacing: 45, junctions: "priority", extra: "" };
    const bytes = async (seed) => {
      const simulation = await startTown({ ...town, seed });
      advance(simulation, 100.01);
      const { x, y, heading } = simulation.world.components.Pose;
      return Buffer.concat([x, y, heading].map((column) => Buffer.from(column.buffer)));
    };
    const first = await bytes(7);
    expect(first.equals(await bytes(7))).toBe(true);
    expect(first.equals(await bytes(8))).toBe(false);
  });
});
