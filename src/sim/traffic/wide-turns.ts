import type { Entity } from "../../base/ecs/world.ts";
import type { Box } from "../../base/geometry/box.ts";
import { NONE } from "../../model/network/network.ts";
import { LinkSurroundings } from "./map/surroundings.ts";
import { clearRun, Size, type Sweep, sweepBody } from "./map/sweeps.ts";
import type { Track } from "./map/tracks.ts";
import { progressOf } from "./position/way.ts";
import type { Traffic } from "./state/traffic.ts";

/** Metres added to a body's width. */
const MARGIN = 0.3;

/** Keeps a body that leaves its lane in a turn, as a bus does on the inside, off free movers who are in its sweep. */
export class WideTurns {
  private readonly sweeps = new Map<string, Sweep>();

  constructor(private readonly traffic: Traffic) {}

  /** Notes in `Traffic.sweptMovers` how far each vehicle that turns by the link can go. */
  guard(mover: Entity, body: Box, link: Track): void {
    const { traffic } = this;
    const { Driver, tracks, passages, sweptMovers, awake } = traffic;
    if (!tracks.indicator[link]) return;
    for (let passage = passages.firstOn[link]; passage !== NONE; passage = passages.of.next[passage]) {
      const vehicle = passages.of.vehicle[passage];
      const isWide = Driver.size[vehicle] === Size.large || (tracks.isUTurn[link] === 1 && !Driver.cyclist[vehicle]);
      if (!isWide || !traffic.heedsMover(vehicle, mover)) continue;
      const distance = clearRun(this.sweepOf(vehicle, link), progressOf(traffic, passage), body);
      if (distance >= (sweptMovers.get(vehicle)?.distance ?? Infinity)) continue;
      sweptMovers.set(vehicle, { mover, distance });
      awake.wake(vehicle);
    }
  }

  private sweepOf(vehicle: Entity, link: Track): Sweep {
    const { Body, tracks } = this.traffic;
    const [length, width] = [
      Math.ceil(2 * Body.length[vehicle]) / 2,
      Math.ceil(10 * Body.width[vehicle]) / 10 + MARGIN,
    ];
    const key = `${link} ${length} ${width}`;
    const sweep =
      this.sweeps.get(key) ?? sweepBody(tracks, link, new LinkSurroundings(tracks, link), { length, width });
    this.sweeps.set(key, sweep);
    return sweep;
  }
}
