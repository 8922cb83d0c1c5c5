import { roomBehind } from "./backing.ts";
import { type Solid, standingStill, stands, wallsAround } from "./neighbours.ts";
import { facesRider, type Obstacle } from "./obstacles.ts";
import { backedUp, type Stance, type Surroundings } from "./stance.ts";
import { freeRun, sweepAhead } from "./sweep.ts";

/** Metres left when steering round something: where there is room, and at the least. */
const MARGIN = { usual: 0.5, least: 0.2 };
/** Metres between the lines that it tries, and to the furthest, beside its own half width. */
const NOTCH = 0.35;
const WIDEST = 5.5;
/** A line is followed for so many metres and seconds: at least, and at most. */
const SHORTEST = { metres: 4, seconds: 1.5 };
const LONGEST = { metres: 14, seconds: 4 };
/** By how many of its own lengths it tries backing up. */
const RUN_UPS = [0.6, 1.2, 2];
/** Seconds until it searches again where it stands and has found no way. */
const RETRY = 1;
/** Seconds with no way round after which it counts as shut in, until it has got so many metres away. */
const SHUT_IN = { seconds: 20, metres: 8 };
/** m/s. */
const STANDING = 0.15;

function metresFor({ metres, seconds }: typeof SHORTEST, { speed }: Stance): number {
  return metres + seconds * Math.max(0, speed);
}

/** Finds a line on which the whole body gets round what stays in its way, and comes back to the course when it can. */
export class Detour {
  /** Metres to the left of the course for which it steers. */
  aim = 0;
  /** Whether that gets it past all that it avoids. */
  isClear = true;
  private retriesAt = 0;
  /** When and where it first found no way, and when it last backed up just to make room. */
  private deadEnd?: { time: number; x: number; y: number; madeRoomAt: number };

  /** Unlike a wait for a gap in the traffic, this does not end by itself. */
  get findsNoWay(): boolean {
    return this.deadEnd !== undefined && !this.isClear;
  }

  /** Gives the metres by which it has to back up first. */
  plan(surroundings: Surroundings, avoided: readonly Obstacle[]): number {
    const { world, rider, stance, neighbours, slowings } = surroundings;
    if (avoided.length === 0) this.isClear = true;
    const { x, y } = stance.body;
    if (this.deadEnd && (avoided.length === 0 || Math.hypot(x - this.deadEnd.x, y - this.deadEnd.y) > SHUT_IN.metres))
      this.deadEnd = undefined;
    if (avoided.length === 0 && this.aim === 0) return 0;
    const isStanding = Math.abs(stance.speed) < STANDING;
    if (stance.speed <= -STANDING || (isStanding && world.time < this.retriesAt)) return 0;

    const shortest = metresFor(SHORTEST, stance);
    const beyond = Math.max(...avoided.map(({ far }) => far + 2 * stance.body.halfLength + 1));
    // Those around may all be waiting for it. So any way on is better than none, even if it does not lead past them all.
    const isShutIn = this.deadEnd !== undefined && world.time - this.deadEnd.time > SHUT_IN.seconds;
    const metres = isShutIn ? shortest : Math.max(shortest, Math.min(beyond, metresFor(LONGEST, stance)));
    const inTheWay = avoided.map(({ neighbour }) => standingStill(neighbour.box));
    const still = [...inTheWay, ...neighbours.filter(stands), ...wallsAround(world, rider, metres)];
    const clears = (aim: number, solids: readonly Solid[], margin: number, length = metres, from = stance): boolean =>
      freeRun(sweepAhead(from, aim, length, slowings), solids, margin) === Number.POSITIVE_INFINITY;

    // It may come back in behind whatever it has room to stop for, but not across anyone beside it.
    const nearer = Math.abs(this.aim) < 1.5 * NOTCH ? 0 : this.aim - Math.sign(this.aim) * NOTCH;
    const comesBack =
      clears(nearer, inTheWay, MARGIN.usual) && clears(nearer, [...still, ...neighbours], MARGIN.usual, shortest);
    if (comesBack) this.aim = nearer;
    this.isClear = comesBack || clears(this.aim, still, MARGIN.usual, avoided.length > 0 ? metres : shortest);
    if (this.isClear) return 0;

    const lines = this.linesToTry(surroundings, avoided, isStanding);
    const line =
      lines.find((aim) => clears(aim, still, MARGIN.usual)) ??
      [this.aim, ...lines].find((aim) => clears(aim, still, MARGIN.least));
    if (line !== undefined) {
      // It does not look out for a staged actor, whose meeting with it would then never come about.
      const traffic = neighbours.filter((one) => !stands(one) && !one.isScripted);
      this.isClear = line === this.aim || clears(line, traffic, MARGIN.least, shortest);
      if (this.isClear) this.aim = line;
      return 0;
    }
    if (!isStanding) return 0;
    this.retriesAt = world.time + RETRY;
    this.deadEnd ??= { time: world.time, x, y, madeRoomAt: world.time };
    const runUps = RUN_UPS.map((lengths) => lengths * 2 * stance.body.halfLength);
    const room = roomBehind(surroundings, Math.max(...runUps));
    const helps = (back: number): boolean =>
      lines.some((aim) => clears(aim, still, MARGIN.least, metres + back, backedUp(stance, back)));
    if (room < NOTCH) return 0;
    const runUp = [...runUps.filter((back) => back < room), room].find(helps);
    if (runUp !== undefined || world.time - this.deadEnd.madeRoomAt < 2 * SHUT_IN.seconds) return runUp ?? 0;
    this.deadEnd.madeRoomAt = world.time;
    return room;
  }

  /**
   * The nearest first. It passes on the side away from the kerb if it can, but takes the shorter way round a person or
   * someone who has stopped facing it. Under way it keeps to the side that it has chosen.
   */
  private linesToTry({ world, stance }: Surroundings, avoided: readonly Obstacle[], isStanding: boolean): number[] {
    const count = Math.floor((WIDEST + stance.body.halfWidth) / NOTCH);
    const linesOn = (side: number): number[] => Array.from({ length: count }, (_, line) => side * (line + 1) * NOTCH);
    if (!isStanding && this.aim !== 0) return [0, ...linesOn(Math.sign(this.aim))];
    const outward = world.scenario.network.leftHand ? -1 : 1;
    const lines = [0, ...linesOn(outward), ...linesOn(-outward)];
    const isEitherSide = avoided.some(
      ({ neighbour }) => neighbour.isOnFoot || (!neighbour.isFixed && facesRider(neighbour, stance.body)),
    );
    if (isEitherSide) return lines.sort((a, b) => Math.abs(a) - Math.abs(b));
    return isStanding ? lines : [0, ...linesOn(outward)];
  }
}
