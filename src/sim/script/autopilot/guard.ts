import { norm } from "../../../base/geometry/scalar.ts";
import type { Limit } from "./limits.ts";
import { type Neighbour, stands, wallsAround } from "./neighbours.ts";
import { isInSight } from "./obstacles.ts";
import { hasSunkIn, READY_SPEED, Reactions } from "./reaction.ts";
import type { Surroundings } from "./stance.ts";
import { freeRun, sweepAhead, touchesOf } from "./sweep.ts";

/** Metres that it keeps from everything, and by which it stops short of that. */
const MARGIN = 0.1;
const SPARE = 0.2;
/** A waiting vehicle may swing out as it moves off: metres within which it is passed slowly, at so many m/s, and to stop short. */
const BERTH = { margin: 0.4, speed: 1.3, spare: 1 };
/** It looks as far as it goes in so many seconds and then needs to stop at so many m/s², and so many metres more. */
const REACH = { seconds: 1, braking: 3, metres: 1.5 };
/** m/s below which it picks its way, and below which another may stop at any moment. */
const PICKING_SPEED = 2.5;
const DAWDLING = 1.8;

function dawdles(neighbour: Neighbour): boolean {
  return !stands(neighbour) && norm(neighbour.velocityX, neighbour.velocityY) < DAWDLING;
}

/** Written out, since a spread object is of another shape, and slows down all code that takes both. */
function halt({ key, entity, box, turnRate, standsSince, isFixed, isOnFoot, isScripted }: Neighbour): Neighbour {
  return { key, entity, box, velocityX: 0, velocityY: 0, turnRate, standsSince, isFixed, isOnFoot, isScripted };
}

function mayMoveOff(neighbour: Neighbour): boolean {
  return stands(neighbour) && !neighbour.isFixed && !neighbour.isOnFoot;
}

/** The last line of defence: whatever else it has decided, it does not move its body into anything that it knows of. */
export class Guard {
  /** The keys of those that it is stopping for. */
  blockers: ReadonlySet<number> = new Set();
  private readonly reactions = new Reactions();

  get seesDanger(): boolean {
    return !this.reactions.isEmpty;
  }

  /** `dueAt` is when this look was due. */
  limits({ world, rider, stance, neighbours, slowings }: Surroundings, aim: number, dueAt: number): Limit[] {
    const { speed } = stance;
    const reach = REACH.metres + speed * REACH.seconds + (speed * speed) / (2 * REACH.braking);
    const sweep = sweepAhead(stance, aim, reach, slowings);
    const isWary = speed < PICKING_SPEED || aim !== 0;
    // One that is staged to come close is left to the lookout, which is as late as the scenario asks.
    const heeded = neighbours.filter((one) => speed < READY_SPEED || stands(one) || !one.isScripted);
    const halted = isWary ? heeded.filter(dawdles).map(halt) : [];
    const touches = touchesOf(sweep, [...heeded, ...halted], MARGIN);
    const seen = touches.filter(({ solid }) => isInSight(world, rider, solid));
    this.reactions.see(
      seen.map(({ solid }) => solid.key),
      dueAt,
    );
    const isExpected = (one: Neighbour): boolean =>
      hasSunkIn(world, one.standsSince) || (isWary && !one.isScripted && !one.isFixed);
    const known = seen.filter(({ solid }) => isExpected(solid) || this.reactions.hasReactedTo(world, solid.key, speed));
    this.blockers = new Set(known.map(({ solid }) => solid.key));
    // A building or a separator on the course itself is the scenario's doing, and to stop for it would be to stop for good.
    const walls = aim === 0 ? [] : wallsAround(world, rider, reach);
    const waiting = neighbours.filter((one) => mayMoveOff(one) && !one.isScripted && isExpected(one));
    return [
      ...known.map(({ solid, metres }) => ({ distance: metres - (mayMoveOff(solid) ? BERTH.spare : SPARE), speed: 0 })),
      { distance: freeRun(sweep, walls, MARGIN) - SPARE, speed: 0 },
      { distance: freeRun(sweep, waiting, BERTH.margin) - BERTH.spare, speed: BERTH.speed },
    ].filter(({ distance }) => distance < Number.POSITIVE_INFINITY);
  }
}
