import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import type { Box } from "../../base/geometry/box.ts";
import { NONE } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import { isStalled } from "./booking/timing.ts";
import { LinkSurroundings } from "./map/surroundings.ts";
import { clearRun, placesOf, Size, type Sweep, sweepBody } from "./map/sweeps.ts";
import type { Track } from "./map/tracks.ts";
import { manoeuvresOf } from "./parking/manoeuvres.ts";
import { progressOf } from "./position/way.ts";
import { Grant } from "./state/passages.ts";
import { definePart, type Traffic, trafficOf } from "./state/traffic.ts";

/** Metres added to a body's width. */
const MARGIN = 0.3;
/** How far ahead walkers foresee a sweep. */
const FORESEEN = { metres: 8, seconds: 2 };

/** Keeps a body that leaves its lane in a turn, as a bus does on the inside, off free movers who are in its sweep. */
class WideTurns {
  private readonly sweeps = new Map<string, Sweep>();

  constructor(private readonly traffic: Traffic) {}

  /** Notes in `Traffic.sweptMovers` how far each vehicle that turns by the link can go. */
  guard(mover: Entity, body: Box, link: Track): void {
    const { traffic } = this;
    const { tracks, passages, sweptMovers, awake } = traffic;
    if (!tracks.indicator[link]) return;
    // Even a car cuts a tight corner, where people wait closer to the road than a rider would.
    const isWalker = hasComponent(traffic.world, mover, traffic.world.components.Walker);
    for (let passage = passages.firstOn[link]; passage !== NONE; passage = passages.of.next[passage]) {
      const vehicle = passages.of.vehicle[passage];
      const isHeeded = this.isWide(vehicle, link) || (isWalker && !traffic.Driver.cyclist[vehicle]);
      if (!isHeeded || !traffic.heedsMover(vehicle, mover)) continue;
      const distance = clearRun(this.sweepOf(vehicle, link), progressOf(traffic, passage), body);
      if (distance >= (sweptMovers.get(vehicle)?.distance ?? Infinity)) continue;
      sweptMovers.set(vehicle, { mover, distance });
      awake.wake(vehicle);
    }
  }

  /** Adds the places that a vehicle is about to take in a turn, or to park. None while it waits for anything but a walker. */
  addPlacesAhead(vehicle: Entity, places: Box[], onlyWide: boolean): void {
    const { traffic } = this;
    const { Drive, Way, tracks, passages, world } = traffic;
    const { link, later, grant } = passages.of;
    const holder = Drive.heldBy[vehicle];
    if (traffic.Sideways.manoeuvre[vehicle]) places.push(manoeuvresOf(traffic).groundOf(vehicle));
    for (
      let passage = Way.first[vehicle];
      passage !== NONE && grant[passage] !== Grant.none;
      passage = later[passage]
    ) {
      if (!tracks.indicator[link[passage]] || traffic.Driver.cyclist[vehicle]) continue;
      const isWide = this.isWide(vehicle, link[passage]);
      if (onlyWide && !isWide) continue;
      if (isStalled(traffic, vehicle) && (holder === NONE || !hasComponent(world, holder, world.components.Walker)))
        return;
      const sweep = this.sweepOf(vehicle, link[passage]);
      const progress = progressOf(traffic, passage);
      const foreseen = progress + FORESEEN.metres + FORESEEN.seconds * Drive.speed[vehicle];
      const booked = grant[passage] === Grant.full ? Infinity : traffic.gates.waitAt[link[passage]];
      const narrowing = isWide ? 0 : MARGIN / 2;
      for (const { x, y, cos, sin, halfLength, halfWidth } of placesOf(sweep, progress, Math.min(foreseen, booked)))
        places.push({ x, y, cos, sin, halfLength, halfWidth: halfWidth - narrowing });
    }
  }

  private isWide(vehicle: Entity, link: Track): boolean {
    const { Driver, tracks } = this.traffic;
    return Driver.size[vehicle] === Size.large || (tracks.isUTurn[link] === 1 && !Driver.cyclist[vehicle]);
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

export const wideTurnsOf = definePart((traffic) => new WideTurns(traffic));

/** Adds the ground off its lane that a road user may be about to cover. */
export function sweptAheadBy(world: World, user: Entity, places: Box[], onlyWide: boolean): void {
  if (hasComponent(world, user, world.components.Drive))
    wideTurnsOf(trafficOf(world)).addPlacesAhead(user, places, onlyWide);
}
