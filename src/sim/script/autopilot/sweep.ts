import { type Box, bodyBox, boxAhead, mayBeWithin, penetration } from "../../../base/geometry/box.ts";
import { clamp, norm } from "../../../base/geometry/scalar.ts";
import { fullCurvature } from "../../bicycle/drive.ts";
import { type Limit, speedAllowed } from "./limits.ts";
import { FORESIGHT, type Solid } from "./neighbours.ts";
import type { Stance } from "./stance.ts";
import { curvatureToFollow } from "./steering.ts";

/** The rider's body after so many metres and seconds. */
interface Station {
  metres: number;
  seconds: number;
  box: Box;
}

/** Its stations are worked out once, and only as far as they are asked for. */
export class Sweep {
  private readonly known: Station[] = [];

  constructor(
    readonly from: Box,
    readonly metres: number,
    private readonly further: Iterator<Station, undefined>,
  ) {}

  /** Ask in order. Undefined beyond the last. */
  station(at: number): Station | undefined {
    if (at < this.known.length) return this.known[at];
    const { value } = this.further.next();
    if (value) this.known.push(value);
    return value;
  }
}

export interface Touch<Touched extends Solid> {
  solid: Touched;
  /** That the rider can go before it. */
  metres: number;
}

/** Between two stations: at least so many metres, and otherwise so many seconds. */
const STEP = { metres: 0.2, seconds: 0.1 };
/** m/s² with which it expects to gain speed, and m/s at which to back up. */
const PULLING_AWAY = 1.2;
const BACKING_SPEED = 1;
/** Nearing something by so many metres per metre is still riding along it, unless the gap is below `gap` metres. */
const ALONGSIDE = { slope: 0.02, gap: 0.05 };

function* stationsAhead(
  stance: Stance,
  aim: number,
  length: number,
  slowings: readonly Limit[],
): Generator<Station, undefined> {
  const { path, body, pivot, lag, turning } = stance;
  let { x, y, heading, along, lateral } = stance.rear;
  let { curvature } = stance;
  let speed = Math.max(0, stance.speed);
  for (let metres = 0, seconds = 0; metres < length; ) {
    const step = Math.max(STEP.metres, speed * STEP.seconds);
    let next = Math.min(Math.max(stance.cruise, STEP.metres), Math.sqrt(speed * speed + 2 * PULLING_AWAY * step));
    for (const slowing of slowings) next = Math.min(next, speedAllowed(slowing, metres));
    const dt = (2 * step) / (speed + next);
    const wanted = curvatureToFollow(path, { along, error: lateral - aim, heading, speed, curvature }, lag);
    const most = fullCurvature(turning, speed);
    const change = (clamp(wanted, -most, most) - curvature) * Math.min(1, dt / lag);
    const turn = (curvature + change / 2) * step;
    x += Math.cos(heading + turn / 2) * step;
    y += Math.sin(heading + turn / 2) * step;
    heading += turn;
    curvature += change;
    speed = next;
    metres += step;
    seconds += dt;
    ({ along, lateral } = path.project(x, y, along - step, along + 3 * step));
    const frontX = x + Math.cos(heading) * pivot;
    const frontY = y + Math.sin(heading) * pivot;
    yield { metres, seconds, box: bodyBox(frontX, frontY, heading, 2 * body.halfLength, 2 * body.halfWidth) };
  }
}

function* stationsBehind(body: Box, length: number): Generator<Station, undefined> {
  for (let metres = STEP.metres; metres < length + STEP.metres; metres += STEP.metres) {
    const box = boxAhead(body, -metres);
    yield { metres, seconds: metres / BACKING_SPEED, box };
  }
}

/** Where its own steering takes the body if it aims `aim` metres to the left of the course, cut corners and all. */
export function sweepAhead(stance: Stance, aim: number, metres: number, slowings: readonly Limit[]): Sweep {
  return new Sweep(stance.body, metres, stationsAhead(stance, aim, metres, slowings));
}

export function sweepBack({ body }: Stance, metres: number): Sweep {
  return new Sweep(body, metres, stationsBehind(body, metres));
}

function moves({ velocityX, velocityY }: Solid): boolean {
  return velocityX !== 0 || velocityY !== 0;
}

function boxAfter({ box, velocityX, velocityY, turnRate }: Solid, seconds: number): Box {
  const turn = turnRate * seconds;
  const halfCos = Math.cos(turn / 2);
  const halfSin = Math.sin(turn / 2);
  const cos = Math.cos(turn);
  const sin = Math.sin(turn);
  return {
    x: box.x + (velocityX * halfCos - velocityY * halfSin) * seconds,
    y: box.y + (velocityX * halfSin + velocityY * halfCos) * seconds,
    cos: box.cos * cos - box.sin * sin,
    sin: box.sin * cos + box.cos * sin,
    halfLength: box.halfLength,
    halfWidth: box.halfWidth,
  };
}

/** False only if a solid is more than `margin` metres from the rider's body at a station. */
function mayMeet(
  { box: body, seconds }: Station,
  { box, velocityX, velocityY, turnRate }: Solid,
  margin: number,
): boolean {
  const swerve = (Math.abs(velocityX) + Math.abs(velocityY)) * seconds * Math.abs((turnRate * seconds) / 2);
  const reach = body.halfLength + body.halfWidth + box.halfLength + box.halfWidth + margin + swerve;
  return norm(box.x + velocityX * seconds - body.x, box.y + velocityY * seconds - body.y) < reach;
}

/**
 * Whatever the rider would close in on to within `margin` metres, the nearest first. What it moves along or away from
 * does not count, so it can always leave; nor does whoever would run into it, since stopping is no help there.
 */
export function touchesOf<Touched extends Solid>(
  sweep: Sweep,
  solids: readonly Touched[],
  margin: number,
  most = Number.POSITIVE_INFINITY,
): Touch<Touched>[] {
  const open = solids.filter(({ box, velocityX, velocityY }) =>
    mayBeWithin(sweep.from, box, sweep.metres + margin + (Math.abs(velocityX) + Math.abs(velocityY)) * FORESIGHT),
  );
  const touches: Touch<Touched>[] = [];
  let last: Station = { metres: 0, seconds: 0, box: sweep.from };
  for (let step = 0; open.length > 0 && touches.length < most; step++) {
    const station = sweep.station(step);
    if (!station) break;
    for (let at = 0; at < open.length; at++) {
      const solid = open[at];
      const isMoving = moves(solid);
      if ((isMoving && station.seconds > FORESIGHT) || !mayMeet(station, solid, margin)) continue;
      const other = isMoving ? boxAfter(solid, station.seconds) : solid.box;
      if (!mayBeWithin(station.box, other, margin)) continue;
      const gap = -penetration(station.box, other).depth;
      if (gap >= margin) continue;
      const nearing = (-penetration(last.box, other).depth - gap) / (station.metres - last.metres);
      const closesIn = nearing > (gap < ALONGSIDE.gap ? 1e-6 : ALONGSIDE.slope);
      if (closesIn || (isMoving && gap < 0)) open.splice(at--, 1);
      if (closesIn) touches.push({ solid, metres: last.metres });
    }
    last = station;
  }
  return touches;
}

/** Metres to the first touch. Infinity if the whole sweep is clear. */
export function freeRun(sweep: Sweep, solids: readonly Solid[], margin: number): number {
  return touchesOf(sweep, solids, margin, 1).at(0)?.metres ?? Number.POSITIVE_INFINITY;
}
