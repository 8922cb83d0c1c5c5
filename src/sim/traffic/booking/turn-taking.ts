import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { type Overlay, pairing } from "../map/overlays.ts";
import type { Span } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { ROOM_TO_WAIT, rivalsOn } from "../position/on-overlays.ts";
import { chooseLink, itineraryOf, progressOf } from "../position/way.ts";
import type { Passage } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";
import { closesCircle } from "./circles.ts";
import { grantsOf } from "./grants.ts";

/** Metres beyond its own length that a vehicle needs between two overlays in order to wait there. */
const BETWEEN = 16;
/** Seconds for which a refusal counts as a wish to go next, and of standing after which that wish is heeded. */
const WISH = { lasts: 1, after: 5 };
/** Seconds in a circle after which bodies may touch, since otherwise the road would stay locked. */
const HOPELESS = 45;

/** Lets the vehicles of lanes that are drawn over each other, and cross or run against each other, take turns. */
export const turnTakingOf = definePart((traffic) => {
  const { Body, Driver, Way, TripLog, tracks, overlays, passages } = traffic;
  const { canStopWithin } = grantsOf(traffic);
  /** Who has stood longest among those who are being refused an overlay. */
  const waiters = new Map<Overlay, { vehicle: Entity; standing: number; time: number }>();

  /** The stretch that holds a vehicle's spans with anyone on the other lane. */
  function spanFor(vehicle: Entity, { spans }: Overlay): Span | undefined {
    const [car, cyclist] = [0, 1].map((other) => spans[pairing(Driver.cyclist[vehicle], other)]);
    if (!car || !cyclist) return car ?? cyclist;
    return { enter: Math.min(car.enter, cyclist.enter), exit: Math.max(car.exit, cyclist.exit) };
  }

  function waiterFor(overlay: Overlay, longerThan: number): Entity {
    const waiter = waiters.get(overlay);
    return waiter && waiter.time > traffic.time - WISH.lasts && waiter.standing > longerThan ? waiter.vehicle : NONE;
  }

  function holderOf(vehicle: Entity, overlay: Overlay, isOnTheWay: boolean): Entity {
    const standing = TripLog.standing[vehicle];
    const [rival] = rivalsOn(traffic, overlay, vehicle, Driver.cyclist[vehicle]);
    if (rival) {
      if (waiterFor(overlay, standing) === NONE) waiters.set(overlay, { vehicle, standing, time: traffic.time });
      return closesCircle(traffic, vehicle, rival.vehicle, HOPELESS) ? NONE : rival.vehicle;
    }
    const waiter = isOnTheWay ? NONE : waiterFor(overlay.mirror, Math.max(standing, WISH.after));
    const meets = waiter !== NONE && overlay.spans[pairing(Driver.cyclist[vehicle], Driver.cyclist[waiter])];
    return meets && waiter !== vehicle && !closesCircle(traffic, vehicle, waiter, 1) ? waiter : NONE;
  }

  /**
   * Who keeps a vehicle from the overlays that begin by `until` on a lane of its route, and from all that follow too closely
   * to wait between. If nobody does, they are noted as the vehicle's. The lane starts at the odometer reading `startAt`.
   */
  function takeTurn(vehicle: Entity, first: Track, startAt: number, until: number): Entity {
    const { plan } = itineraryOf(traffic, vehicle);
    const odometer = traffic.Drive.odometer[vehicle];
    const track = traffic.Drive.track[vehicle];
    const isOnTheWay =
      Way.clearedTo[vehicle] > odometer &&
      overlays[track < tracks.laneCount ? track : tracks.from[track]] !== undefined;
    let [lane, origin, reach, clearedTo] = [first, startAt, startAt + until, 0];
    for (let leg = plan.edges.indexOf(tracks.edge[first], Way.leg[vehicle]); origin <= reach; leg++) {
      for (const overlay of overlays[lane] ?? []) {
        const span = overlay.isAlong ? undefined : spanFor(vehicle, overlay);
        if (!span || origin + span.enter > reach || origin + span.exit < odometer) continue;
        const holder = holderOf(vehicle, overlay, isOnTheWay);
        if (holder !== NONE) return holder;
        clearedTo = Math.max(clearedTo, origin + span.exit);
        reach = Math.max(reach, clearedTo + Body.length[vehicle] + BETWEEN);
      }
      const link = clearedTo > 0 && leg + 1 < plan.edges.length ? chooseLink(traffic, plan, leg, lane) : NONE;
      if (link === NONE) break;
      origin += tracks.length[lane] + tracks.length[link];
      lane = tracks.to[link];
    }
    Way.clearedTo[vehicle] = Math.max(Way.clearedTo[vehicle], clearedTo);
    return NONE;
  }

  /** Whom it would meet, or cut off, on the overlays just beyond a passage. */
  function rivalBeyond(passage: Passage): Entity {
    const vehicle = passages.of.vehicle[passage];
    const link = passages.of.link[passage];
    const lane = tracks.to[link];
    const front = progressOf(traffic, passage) - tracks.length[link];
    for (const overlay of overlays[lane] ?? []) {
      for (const rival of overlay.isAlong ? rivalsOn(traffic, overlay, vehicle, Driver.cyclist[vehicle]) : []) {
        const isBehind = rival.front + overlay.shift < front;
        if (isBehind && !canStopWithin(rival.vehicle, Math.max(0, rival.theirSpan.enter - rival.front)))
          return rival.vehicle;
      }
    }
    return takeTurn(vehicle, lane, passages.of.startAt[passage] + tracks.length[link], ROOM_TO_WAIT);
  }

  return { spanFor, takeTurn, rivalBeyond };
});
