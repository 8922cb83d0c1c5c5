import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { areInStep } from "../booking/clusters.ts";
import { grantsOf } from "../booking/grants.ts";
import { isClosed } from "../booking/lights.ts";
import { isStalled } from "../booking/timing.ts";
import { turnTakingOf } from "../booking/turn-taking.ts";
import type { Overlay } from "../map/overlays.ts";
import type { Track } from "../map/tracks.ts";
import { ROOM_TO_WAIT, rivalsOn } from "../position/on-overlays.ts";
import { chooseLink, itineraryOf } from "../position/way.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf } from "./acceleration-limits.ts";
import { LINE_SPARE, leadersOf } from "./leaders.ts";

/** Metres before a lane's end within which one who waits at its line stands. */
const AT_LINE = 8;
/** Metres before an overlay from which one who sets off can still give way, so that others may go by meanwhile. */
const WELL_SHORT = 4;
/** Metres before a light from which a cyclist can still reach it in its green. */
const FURTHEST_WAIT = 60;

// In this file a lane starts `origin` metres from the vehicle's front.

/** What a driver heeds where their lane is drawn over another. */
export const overlayHeedingOf = definePart((traffic) => {
  const { following, Body, Driver, Drive, Way, tracks, overlays, passages } = traffic;
  const { followVehicle } = leadersOf(traffic);
  const { spanFor, takeTurn } = turnTakingOf(traffic);
  const { canStopWithin } = grantsOf(traffic);
  const limits = accelerationLimitsOf(traffic);

  /** Whoever is further on goes first. Until there is room behind them, the vehicle stays out of the overlay. */
  function keepInFile(vehicle: Entity, overlay: Overlay, origin: number): void {
    for (const { vehicle: other, front, span, theirSpan } of rivalsOn(
      traffic,
      overlay,
      vehicle,
      Driver.cyclist[vehicle],
    )) {
      const lead = origin + front + overlay.shift;
      if (lead < 0 || (lead === 0 && other > vehicle) || origin + span.exit < 0) continue;
      const gap = lead - Body.length[other];
      const free = gap - Driver.minGap[vehicle];
      const toEnter = origin + span.enter;
      const isFaster = limits.speed > Drive.speed[other] + 1 && !canStopWithin(vehicle, toEnter);
      if (theirSpan.enter - front > WELL_SHORT && (isFaster || isStalled(traffic, other))) continue;
      const canFollow =
        free > 0.5 * limits.speed &&
        !isStalled(traffic, other) &&
        following.safeSpeed(free, Drive.speed[other], Driver.decel[vehicle], 0.3) > limits.speed;
      if (toEnter < 0 || free > toEnter || canFollow) followVehicle(vehicle, other, gap);
      else limits.stopBefore(toEnter, LINE_SPARE, other);
    }
  }

  function endsAtRed(vehicle: Entity, lane: Track): boolean {
    const gate = Way.gate[vehicle];
    return gate !== NONE && tracks.from[passages.of.link[gate]] === lane && isClosed(traffic, passages.of.link[gate]);
  }

  function awaitTurn(vehicle: Entity, overlay: Overlay, origin: number, range: number): void {
    const span = spanFor(vehicle, overlay);
    if (!span || span.enter <= ROOM_TO_WAIT) return;
    const toEnter = origin + span.enter;
    const odometer = Drive.odometer[vehicle];
    if (toEnter < 0 || toEnter > range || Way.clearedTo[vehicle] > odometer + toEnter) return;
    // At the line it would keep out those who have green.
    const wouldBlock = span.exit > tracks.length[overlay.lane] - AT_LINE && endsAtRed(vehicle, overlay.lane);
    const holder = wouldBlock ? NONE : takeTurn(vehicle, overlay.lane, odometer + origin, span.enter);
    if (wouldBlock || holder !== NONE) limits.stopBefore(toEnter, LINE_SPARE, holder);
  }

  /**
   * The position at which a cyclist waits for green, short of another road whose light is not in step and
   * whose whole queue would stand behind them. Undefined if they ride up to the line.
   */
  function waitingPlace(vehicle: Entity, overlay: Overlay): number | undefined {
    const { lane, mirror } = overlay;
    if (!Driver.cyclist[vehicle] || !tracks.endsOnOther[lane] || lane !== Drive.track[vehicle]) return undefined;
    const [span, end] = [spanFor(vehicle, overlay), tracks.length[lane]];
    if (!span || span.exit < end - AT_LINE || span.enter < Math.max(ROOM_TO_WAIT, end - FURTHEST_WAIT))
      return undefined;
    const link = chooseLink(traffic, itineraryOf(traffic, vehicle).plan, Way.leg[vehicle], lane);
    if (link === NONE || !isClosed(traffic, link)) return undefined;
    const isInStep = (other: Track): boolean => tracks.signal[other] !== NONE && areInStep(tracks, link, other);
    return tracks.exits[mirror.lane].every(isInStep) ? undefined : span.enter - WELL_SHORT - 1;
  }

  /** Whether a vehicle that stands does so for a light further on. */
  function waitsForGreen(vehicle: Entity): boolean {
    return overlays[Drive.track[vehicle]]?.some((overlay) => waitingPlace(vehicle, overlay) !== undefined) ?? false;
  }

  /** Looks `range` metres ahead. */
  function heedOverlays(vehicle: Entity, lane: Track, origin: number, range: number): void {
    for (const overlay of overlays[lane] ?? []) {
      if (!overlay.isAlong) {
        awaitTurn(vehicle, overlay, origin, range);
        continue;
      }
      keepInFile(vehicle, overlay, origin);
      const toWait = origin + (waitingPlace(vehicle, overlay) ?? -Infinity);
      if (toWait >= 0 && canStopWithin(vehicle, toWait)) limits.stopBefore(toWait, LINE_SPARE, NONE);
    }
  }

  return { heedOverlays, waitsForGreen };
});
