import { query } from "bitecs";
import { bodyBox, penetration } from "../../../src/base/geometry/box.ts";

const CELL = 16;

/** Measures traffic from poses alone: overlaps, jumps, hard braking, distance and speed. */
export class Referee {
  overlaps = new Map();
  jumps = new Map();
  hardBraking = new Map();
  samples = 0;
  speedSum = 0;
  private last = new Map();

  /** Overlaps count from `depth` metres, between bodies up to `longest` metres. */
  constructor(private limits = { depth: 0.05, longest: 8, braking: 6 }) {}

  look(world) {
    const { Drive, Pose, Body, Motion, RoadUser, LanePlace } = world.components;
    const { lanes, edges } = world.scenario.network;
    const cells = new Map();
    const seen = new Map();
    for (const entity of query(world, [Drive])) {
      if (!Drive.activity[entity]) continue;
      const name = RoadUser.name[entity];
      const now = { time: world.time, x: Pose.x[entity], y: Pose.y[entity], speed: Motion.speed[entity] };
      this.compare(name, this.last.get(name), now);
      seen.set(name, now);
      if (Body.length[entity] > this.limits.longest) continue;
      const box = bodyBox(now.x, now.y, Pose.heading[entity], Body.length[entity], Body.width[entity]);
      const { from, to } = edges[lanes[LanePlace.lane[entity]].edge];
      this.place(cells, { name, box, z: Pose.z[entity], ends: [from, to] }, world.time);
    }
    this.last = seen;
  }

  private compare(name, before, now) {
    this.samples++;
    this.speedSum += now.speed;
    if (!before) return;
    const seconds = now.time - before.time;
    const beyond = Math.hypot(now.x - before.x, now.y - before.y) - Math.max(now.speed, before.speed) * seconds;
    if (beyond > 1 + 3 * seconds && !this.jumps.has(name)) this.jumps.set(name, now.time);
    const braking = (before.speed - now.speed) / seconds;
    if (braking > this.limits.braking && !this.hardBraking.has(name)) this.hardBraking.set(name, now.time);
  }

  private place(cells, body, time) {
    const [column, row] = [Math.floor(body.box.x / CELL), Math.floor(body.box.y / CELL)];
    for (let near = 0; near < 9; near++) {
      for (const other of cells.get((column + (near % 3) - 1) * 1e6 + row + Math.floor(near / 3) - 1) ?? []) {
        // Roads that share no junction may cross on a bridge without height data.
        if (Math.abs(body.z - other.z) > 2 || !body.ends.some((end) => other.ends.includes(end))) continue;
        if (penetration(body.box, other.box).depth <= this.limits.depth) continue;
        const pair = [body.name, other.name].sort().join(" + ");
        if (!this.overlaps.has(pair)) this.overlaps.set(pair, time);
      }
    }
    cells.set(column * 1e6 + row, [...(cells.get(column * 1e6 + row) ?? []), body]);
  }
}
