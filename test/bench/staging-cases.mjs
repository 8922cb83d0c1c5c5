// Rides a scenario amid traffic, and measures its conflicts on the bodies' outlines. The benchmark and the tests share this.
import Flatbush from "flatbush";

export const TOLERANCE = { clearance: 0.05, gap: 0.15, timeToArrival: 0.1, speed: 0.3 };
export const BUSY = { vehicles: 30, cyclists: 8, walkers: 30 };

/** What a rider does instead of holding one speed and line. Each gives the autopilot's speed, and metres of wobble. */
export const RIDERS = {
  steady: (speed) => () => ({ speed, wobble: 0 }),
  varying: (speed, random) => {
    const [period, phase] = [14 + 16 * random(), 6.3 * random()];
    return (time) => ({ speed: speed * (1 + 0.3 * Math.sin((2 * Math.PI * time) / period + phase)), wobble: 0 });
  },
  stopping: (speed, random) => {
    const [from, seconds] = [8 + 22 * random(), 5 + 25 * random()];
    return (time) => ({ speed: time % 110 > from && time % 110 < from + seconds ? 0 : speed, wobble: 0 });
  },
  unsteady: (speed, random) => {
    const phase = 6.3 * random();
    return (time) => ({ speed, wobble: 0.15 * Math.sin(1.5 * time + phase) + 0.03 * Math.sin(4.1 * time) });
  },
};

/** The least time between the two bodies' being on one spot: above 0 if the actor was there first. */
function gapBetween({ boxBounds, boxesOverlap }, riders, actors) {
  if (actors.length === 0) return Number.NaN;
  const extent = (box) => Object.values(boxBounds(box));
  const index = new Flatbush(actors.length);
  for (const { box } of actors) index.add(...extent(box));
  index.finish();
  let gap = Number.POSITIVE_INFINITY;
  for (const { time, box } of riders) {
    for (const other of index.search(...extent(box)).map((found) => actors[found])) {
      if (Math.abs(time - other.time) < Math.abs(gap) && boxesOverlap(box, other.box)) gap = time - other.time;
    }
  }
  return gap;
}

/** Follows the rider and each actor while they are near, and everyone else for how ordinary they look. */
class Observer {
  riders = [];
  actors = new Map();
  hardestBraking = { rate: 0, text: "" };
  nearestAppearance = Number.POSITIVE_INFINITY;
  vehicleSteps = 0;
  steps = 0;
  known = new Set();

  constructor(source, scenario) {
    this.source = source;
    this.conflicts = scenario.script.conflicts;
  }

  look(world, rider) {
    const { roadUserBox, query } = this.source;
    const { Pose, Motion, Drive, RoadUser } = world.components;
    const distanceTo = (other) => Math.hypot(Pose.x[other] - Pose.x[rider], Pose.y[other] - Pose.y[rider]);
    const stateOf = (user) => ({ time: world.time, box: roadUserBox(world, user), speed: Motion.speed[user] });
    this.riders.push(stateOf(rider));
    for (const { actor } of this.conflicts) {
      const entity = world.roadUsersByName.get(actor);
      if (entity === undefined || distanceTo(entity) > 40) continue;
      if (!this.actors.has(actor)) this.actors.set(actor, []);
      this.actors.get(actor).push({ ...stateOf(entity), rider: this.riders.at(-1).box });
    }
    if (world.tick % 10 !== 5) return;
    this.steps++;
    for (const vehicle of query(world, [Drive])) {
      this.vehicleSteps++;
      const isNew = !this.known.has(RoadUser.serial[vehicle]) && world.time > 0.5;
      this.known.add(RoadUser.serial[vehicle]);
      if (isNew) this.nearestAppearance = Math.min(this.nearestAppearance, distanceTo(vehicle));
      if (distanceTo(vehicle) > 100 || -Motion.acceleration[vehicle] <= this.hardestBraking.rate) continue;
      const { name } = RoadUser;
      const cause = name[Drive.heldBy[vehicle]] ?? "a line";
      const text = `${name[vehicle]} at ${Motion.speed[vehicle].toFixed(1)} m/s, for ${cause}, at ${world.time.toFixed(1)} s`;
      this.hardestBraking = { rate: -Motion.acceleration[vehicle], text };
    }
  }

  /** At the rider's speed, when the actor's front is nearest to the place. */
  secondsToLevel(actor, { x, y }) {
    const front = ({ box }) => [box.x + box.cos * box.halfLength, box.y + box.sin * box.halfLength];
    const off = (state) => Math.hypot(front(state)[0] - x, front(state)[1] - y);
    const { time } = this.actors.get(actor).reduce((best, state) => (off(state) < off(best) ? state : best));
    const rider = this.riders.find((state) => state.time === time);
    return ((x - front(rider)[0]) * rider.box.cos + (y - front(rider)[1]) * rider.box.sin) / rider.speed;
  }

  outcomeOf({ id, actor, kind, value, speed, x, y }, events) {
    const met = events.find(({ type, text }) => type === "conflict" && text === id);
    const missed = events.find(({ type, text }) => type === "conflict-missed" && text.startsWith(`${id}: `));
    const states = this.actors.get(actor) ?? [];
    const moving = (list) => list.filter((state) => state.speed > 0.1);
    const measure = {
      clearance: () =>
        Math.min(
          ...states
            .filter(({ time }) => Math.abs(time - met.time) < 10)
            .map(({ box, rider }) => this.source.boxDistance(box, rider)),
        ),
      gap: () => gapBetween(this.source, moving(this.riders), moving(states.filter(({ time }) => time > met.time - 3))),
      timeToArrival: () => this.secondsToLevel(actor, { x, y }),
    };
    const speedThen = states.find(({ time }) => time >= met?.time)?.speed;
    return {
      id,
      kind,
      reason: missed?.text.slice(id.length + 2) ?? (met ? undefined : "the ride ended first"),
      error: met ? measure[kind]() - value : Number.NaN,
      speedError: speed === undefined ? 0 : speedThen - speed,
    };
  }
}

/** `source` has what staging.bench.mjs imports; `manner` comes from `RIDERS`. */
export function rideStaged(source, scenario, manner, afterTick = () => {}) {
  const simulation = new source.Simulation(scenario, { rider: true, autopilot: true }).start();
  const { world } = simulation;
  const { Pose } = world.components;
  const rider = source.riderOf(world);
  const observer = new Observer(source, scenario);
  const events = [];
  while (!world.ended && world.time < scenario.end) {
    const { speed, wobble } = manner(world.time);
    scenario.script.autopilot.speed = speed;
    const drift = wobble - manner(world.time - 0.01).wobble;
    Pose.x[rider] -= drift * Math.sin(Pose.heading[rider]);
    Pose.y[rider] += drift * Math.cos(Pose.heading[rider]);
    simulation.step();
    events.push(...world.events);
    observer.look(world, rider);
    afterTick(world, rider);
  }
  return {
    outcomes: scenario.script.conflicts.map((conflict) => observer.outcomeOf(conflict, events)),
    collisions: events.filter(({ type }) => type === "collision"),
    hardestBraking: observer.hardestBraking.rate,
    hardestBraker: observer.hardestBraking.text,
    nearestAppearance: observer.nearestAppearance,
    meanVehicles: observer.vehicleSteps / observer.steps,
    events,
  };
}
