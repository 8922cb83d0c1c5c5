import { defineResource } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { requestGreen } from "../../lights/priority.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { foreignStretch, ownStretch, Reservation, type Stretch } from "../../traffic/state/reservations.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import { riderOf } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";
import { Footprint, foesOf } from "../route/footprint.ts";
import { routeProgress } from "../route/progress.ts";
import { nextCrossing } from "./crossings.ts";
import type { Stream } from "./stream.ts";

/** Seconds before the first member at which others are to be gone, at which lights are asked, and from which anything is reserved. */
const AHEAD = { clear: 12, lights: 30, reserving: 90 };
/** Seconds behind the start that are kept free, so that nobody comes up on a member as it sets off. */
const BEHIND_START = 3;
/** Metres beyond its route within which vehicles are looked at. */
const RANGE = 500;
/** m/s at which the rider may come, and the metres before the stream on which nobody is let stay ahead of them. */
const RIDER = { speed: 9, metres: 60 };
/** Seconds for which the road is said to be taken while the list has not ended. */
const OPEN_ENDED = 30;

const ridersWay = defineResource((_: World): { footprint?: Footprint } => ({}));

/** Metres along the path: to the first front, which is below the start before it sets off, and to the last rear. */
function extentOf(world: World, stream: Stream): { head: number; tail: number } {
  const { members, way, speed, dueAt, last } = stream;
  const { odometer } = world.components.Drive;
  const fronts = members.map((member) => member.enteredAt + odometer[stream.entityOf(member) ?? NONE]);
  const isFirstOnRoad = members[0]?.gapAhead === Infinity;
  return {
    head: isFirstOnRoad ? fronts[0] : last ? way.end : way.start - speed * (dueAt - world.time),
    tail: dueAt < Infinity ? way.start - BEHIND_START * speed : fronts[fronts.length - 1] - (last?.length ?? 0),
  };
}

function acrossStretches(world: World, link: Track, clearBy: number): Stretch[] {
  return foesOf(world, link).map((foe) => foreignStretch(foe, clearBy));
}

/**
 * Whoever waited for the stream ahead of the rider would keep them from it, and whoever crossed their way there would take
 * gaps from them.
 */
function ridersStretches(world: World, stream: Stream, tail: number, clearByAt: (along: number) => number): Stretch[] {
  const rider = riderOf(world);
  const progress = rider === undefined ? undefined : routeProgress(world, rider);
  const crossing = progress && nextCrossing(world, stream, progress);
  if (!progress || !crossing || crossing.spot < tail) return [];
  const { along, course } = progress;
  const { tracks } = trafficOf(world);
  const riderIn = (crossing.enter - along) / RIDER.speed;
  const own = ridersWay(world);
  own.footprint ??= new Footprint(world, course.path, 0, 0.1);
  const parts = own.footprint.between(along, crossing.enter, ({ alignment }) => alignment > 0.8);
  const stretches = parts.map((part, index) => {
    const isLast = (parts[index + 1]?.at ?? Infinity) > crossing.enter - RIDER.metres;
    return ownStretch(part, isLast ? clearByAt(crossing.spot) : Infinity, index === 0 ? "rider" : undefined);
  });
  const link = course.legs.findLast(({ end }) => end <= crossing.enter && end > crossing.enter - RIDER.metres)?.link;
  if (!link) return stretches;
  const track = tracks.laneCount + world.scenario.network.links.indexOf(link);
  return [
    ...stretches,
    ...acrossStretches(world, track, Math.max(clearByAt(crossing.spot), riderIn - AHEAD.clear / 2)),
  ];
}

/** The road from the last member on, and all that crosses it. Its lights are asked for green. */
export function reserveFor(world: World, stream: Stream): Reservation | undefined {
  const { way, speed, dueAt, members } = stream;
  const isIdle = members.length === 0 && (dueAt === Infinity || (!stream.last && dueAt - world.time > AHEAD.reserving));
  if (isIdle) return undefined;
  const { tracks } = trafficOf(world);
  const { head, tail } = extentOf(world, stream);
  const secondsTo = (along: number): number => (Math.max(along, way.start) - head) / speed;
  const clearByAt = (along: number): number => Math.max(0, secondsTo(along) - AHEAD.clear);
  const legs = way.route.legs.filter(({ from, to }) => to > tail && from < way.end);
  const stretches = legs.flatMap(({ track, from, to, scale }): Stretch[] => {
    const clearBy = clearByAt(from);
    const part = { track, from: Math.max(0, tail - from) / scale, to: (Math.min(to, way.end) - from) / scale };
    const own = ownStretch(part, clearBy);
    return track < tracks.laneCount ? [own] : [own, ...acrossStretches(world, track, clearBy)];
  });
  const lit = legs.filter(({ track, from }) => track >= tracks.laneCount && secondsTo(from) < AHEAD.lights);
  requestGreen(
    world,
    lit.map(({ track }) => tracks.linkOf(track)),
  );
  return Object.assign(new Reservation(), {
    stretches: [...stretches, ...ridersStretches(world, stream, tail, clearByAt)],
    place: way.route.path.at(way.end / 2),
    range: way.end / 2 + RANGE,
    dueIn: Math.max(0, secondsTo(way.start)),
    freeIn: dueAt < Infinity ? Math.max(0, dueAt - world.time) + OPEN_ENDED : Math.max(1, (way.end - tail) / speed),
  });
}
