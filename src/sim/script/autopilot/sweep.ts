import { type Box, bodyBox, penetration } from "../../../base/geometry/box.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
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

/** Its stations are worked out only as far as they are asked for. */
export interface Sweep {
  from: Box;
  metres: number;
  stations: Iterable<Station>;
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

function* stationsAhead(stance: Stance, aim: number, length: number, slowings: readonly Limit[]): Generator<Station> {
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
    const [frontX, frontY] = [x + Math.cos(heading) * pivot, y + Math.sin(heading) * pivot];
    yield { metres, seconds, box: bodyBox(frontX, frontY, heading, 2 * body.halfLength, 2 * body.halfWidth) };
  }
}

function* stationsBehind(body: Box, length: number): Generator<Station> {
  for (let metres = STEP.metres; metres < length + STEP.metres; metres += STEP.metres) {
    const box = { ...body, x: body.x - body.cos * metres, y: body.y - body.sin * metres };
    yield { metres, seconds: metres / BACKING_SPEED, box };
  }
}

/** Where its own steering takes the body if it aims `aim` metres to the left of the course, cut corners and all. */
export function sweepAhead(stance: Stance, aim: number, metres: number, slowings: readonly Limit[]): Sweep {
  return { from: stance.body, metres, stations: stationsAhead(stance, aim, metres, slowings) };
}

export function sweepBack({ body }: Stance, metres: number): Sweep {
  return { from: body, metres, stations: stationsBehind(body, metres) };
}

function moves({ velocityX, velocityY }: Solid): boolean {
  return velocityX !== 0 || velocityY !== 0;
}

function boxAfter({ box, velocityX, velocityY, turnRate }: Solid, seconds: number): Box {
  const turn = turnRate * seconds;
  const [halfCos, halfSin, cos, sin] = [Math.cos(turn / 2), Math.sin(turn / 2), Math.cos(turn), Math.sin(turn)];
  return {
    x: box.x + (velocityX * halfCos - velocityY * halfSin) * seconds,
    y: box.y + (velocityX * halfSin + velocityY * halfCos) * seconds,
    cos: box.cos * cos - box.sin * sin,
    sin: box.sin * cos + box.cos * sin,
    halfLength: box.halfLength,
    halfWidth: box.halfWidth,
  };
}

function areWithin(a: Box, b: Box, metres: number): boolean {
  const reach = a.halfLength + a.halfWidth + b.halfLength + b.halfWidth + metres;
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < reach * reach;
}

/**
 * Whatever the rider would close in on to within `margin` metres, the nearest first. What it moves along or away from
 * does not count, so it can always leave; nor does whoever would run into it, since stopping is no help there.
 */
export function* touchesOf<Touched extends Solid>(
  { from, metres: length, stations }: Sweep,
  solids: readonly Touched[],
  margin: number,
): Generator<Touch<Touched>> {
  const open = new Set(
    solids.filter(({ box, velocityX, velocityY }) =>
      areWithin(from, box, length + margin + (Math.abs(velocityX) + Math.abs(velocityY)) * FORESIGHT),
    ),
  );
  if (open.size === 0) return;
  let last = { metres: 0, box: from };
  for (const station of stations) {
    for (const solid of open) {
      const isMoving = moves(solid);
      if (isMoving && station.seconds > FORESIGHT) continue;
      const other = isMoving ? boxAfter(solid, station.seconds) : solid.box;
      if (!areWithin(station.box, other, margin)) continue;
      const gap = -penetration(station.box, other).depth;
      if (gap >= margin) continue;
      const nearing = (-penetration(last.box, other).depth - gap) / (station.metres - last.metres);
      const closesIn = nearing > (gap < ALONGSIDE.gap ? 1e-6 : ALONGSIDE.slope);
      if (closesIn || (isMoving && gap < 0)) open.delete(solid);
      if (closesIn) yield { solid, metres: last.metres };
    }
    last = station;
  }
}

/** Metres to the first touch. Infinity if the whole sweep is clear. */
export function freeRun(sweep: Sweep, solids: readonly Solid[], margin: number): number {
  const [first] = touchesOf(sweep, solids, margin);
  return first?.metres ?? Number.POSITIVE_INFINITY;
}
