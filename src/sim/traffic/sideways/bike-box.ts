import { Heed, Pass } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { isClosed } from "../booking/lights.ts";
import type { Track } from "../map/tracks.ts";
import { highSide, isNarrow, lowSide } from "../position/clearance.ts";
import { usualOffset } from "../position/line.ts";
import { isOnSublanes } from "../position/sublanes.ts";
import { progressOf } from "../position/way.ts";
import { MarkKind } from "../state/marks.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";

/** Metres before a box from which a cyclist makes for it, and before its front line after which none moves over. */
const REACH = { approach: 10, last: 1.2 };
/** Metres between two who wait side by side, and from the driving lane's kerb side to the nearest of them. */
const SPACING = { abreast: 0.3, edge: 0.05 };
/** How many wait before the cars. Later ones queue along the kerb. */
const PLACES = 2;
/** Metres between bumpers at which two are in file. */
const IN_FILE = 0.2;

/**
 * At red, cyclists fan out into a bike box and wait side by side before the cars. They keep their place in their lane's order,
 * as those who filter do, and so set off one by one and fall back into file.
 */
export const bikeBoxOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Sideways, tracks, boxAccess, order, passages, marks } = traffic;

  const isWaiting = (passage: Passage): boolean =>
    passages.of.grant[passage] === Grant.none && isClosed(traffic, passages.of.link[passage]);

  /** Begins to make for the box, unless it turns towards the kerb or keeps to a cycle way. */
  function consider(vehicle: Entity): boolean {
    const lane = Drive.track[vehicle];
    const passage = Way.next[vehicle];
    if (boxAccess.depth[lane] === 0 || !Driver.cyclist[vehicle] || passage === NONE || !isWaiting(passage))
      return false;
    const toLine = -progressOf(traffic, passage);
    if (toLine > boxAccess.depth[lane] + REACH.approach || toLine < REACH.last) return false;
    const { direction, isCycleWay } = tracks.linkOf(passages.of.link[passage]);
    if (isCycleWay || direction.toLowerCase() === (tracks.inward > 0 ? "r" : "l")) return false;
    if (isOnSublanes(traffic, vehicle) || !(Policy.heeds[vehicle] & Heed.slowerTraffic)) return false;
    for (let other = Drive.ahead[vehicle]; other !== NONE; other = Drive.ahead[other])
      if (!isNarrow(traffic, other)) return false;
    if (!isNarrow(traffic, vehicle) || Way.haltAt[vehicle] < Infinity) return false;
    Sideways.pass[vehicle] = Pass.toBox;
    Sideways.busy[vehicle] = 1;
    return true;
  }

  /** Whether no car stands in the box or is about to drive through, and no free mover is in it. */
  function isOpen(lane: Track): boolean {
    const driven = boxAccess.lane[lane];
    const line = tracks.length[driven] - boxAccess.depth[lane];
    for (let mark = marks.firstOn(driven); mark; mark = mark.next)
      if (mark.kind === MarkKind.mover && mark.front > line - 1 && mark.high > -tracks.width[driven] / 2) return false;
    for (let other = order.last[driven]; other !== NONE; other = Drive.ahead[other]) {
      if (isNarrow(traffic, other)) continue;
      const next = Way.next[other];
      if (Drive.position[other] > line || (next !== NONE && passages.of.grant[next] !== Grant.none)) return false;
    }
    return passages.leaving[driven] === 0 || !hasTailIn(driven);
  }

  function hasTailIn(lane: Track): boolean {
    const { of, firstOn } = passages;
    return tracks.exits[lane].some((link) => {
      for (let theirs = firstOn[link]; theirs !== NONE && of.entered[theirs]; theirs = of.next[theirs])
        if (progressOf(traffic, theirs) < Body.length[of.vehicle[theirs]]) return true;
      return false;
    });
  }

  /** The offset of the furthest place that nobody ahead has taken or blocks the way to, or NaN. */
  function freePlace(vehicle: Entity, lane: Track): number {
    const [half, usual] = [Body.width[vehicle] / 2, usualOffset(traffic, vehicle, lane)];
    const pitch = 2 * half + SPACING.abreast;
    const nearest = Math.max(boxAccess.edge[lane] + SPACING.edge + half, usual + pitch);
    let furthest = boxAccess.edge[lane] + tracks.width[boxAccess.lane[lane]] - half - SPACING.abreast;
    const rear = Drive.position[vehicle] - Body.length[vehicle];
    for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
      if (other === vehicle || Drive.position[other] < rear) continue;
      furthest = Math.min(furthest, Sideways.target[other] - Body.width[other] / 2 - SPACING.abreast + 0.05 - half);
    }
    const place = Math.min(PLACES - 1, Math.floor((furthest - nearest) / pitch));
    return place < 0 ? Number.NaN : nearest + place * pitch;
  }

  /** Whether one who came by the same lane is level with it, on the side of the kerb. */
  function isHemmedIn(vehicle: Entity, own: Passage): boolean {
    const { of, firstOn } = passages;
    const progress = progressOf(traffic, own);
    return tracks.exits[tracks.from[of.link[own]]].some((link) => {
      for (let theirs = firstOn[link]; theirs !== NONE; theirs = of.next[theirs]) {
        const [other, ahead] = [of.vehicle[theirs], progressOf(traffic, theirs) - progress];
        const isLevel = ahead > -Body.length[vehicle] - IN_FILE && ahead < Body.length[other] + IN_FILE;
        if (other !== vehicle && isLevel && Sideways.offset[other] < Sideways.offset[vehicle]) return true;
      }
      return false;
    });
  }

  /** Those who come by the driving lane follow it into the junction. */
  function markExits(vehicle: Entity, own: Passage): void {
    const lane = tracks.from[passages.of.link[own]];
    const driven = boxAccess.lane[lane];
    const centre = boxAccess.edge[lane] + tracks.width[driven] / 2;
    for (const link of driven === lane ? [] : tracks.exits[driven]) {
      const mark = marks.add(link, MarkKind.vehicle, vehicle);
      mark.front = progressOf(traffic, own);
      mark.rear = mark.front - Body.length[vehicle];
      mark.low = lowSide(traffic, vehicle) - centre;
      mark.high = highSide(traffic, vehicle) - centre;
      mark.speed = Drive.speed[vehicle];
    }
  }

  function end(vehicle: Entity): void {
    Sideways.pass[vehicle] = Pass.none;
    Sideways.target[vehicle] = usualOffset(traffic, vehicle, Drive.track[vehicle]);
  }

  function approach(vehicle: Entity, own: Passage): void {
    const [lane, toLine] = [Drive.track[vehicle], -progressOf(traffic, own)];
    if (!isWaiting(own) || toLine < REACH.last) end(vehicle);
    else if (toLine + Body.length[vehicle] < boxAccess.depth[lane] + SPACING.abreast) {
      const place = isOpen(lane) ? freePlace(vehicle, lane) : Number.NaN;
      if (Number.isNaN(place)) return;
      Sideways.pass[vehicle] = Pass.inBox;
      Sideways.target[vehicle] = place;
    }
  }

  function proceed(vehicle: Entity): void {
    const own = Way.next[vehicle];
    const lane = own === NONE ? NONE : tracks.from[passages.of.link[own]];
    if (
      lane === NONE ||
      boxAccess.depth[lane] === 0 ||
      progressOf(traffic, own) < -boxAccess.depth[lane] - REACH.approach
    ) {
      end(vehicle);
    } else if (Sideways.pass[vehicle] === Pass.toBox) {
      approach(vehicle, own);
    } else if (passages.of.grant[own] !== Grant.none) {
      const usual = usualOffset(traffic, vehicle, Drive.track[vehicle]);
      if (!isHemmedIn(vehicle, own)) Sideways.target[vehicle] = usual;
      if (Sideways.offset[vehicle] < usual + SPACING.abreast && Sideways.target[vehicle] === usual) end(vehicle);
      else markExits(vehicle, own);
    }
  }

  /** Whether a cyclist rides up beside one who waits in the box. */
  function drawsLevel(vehicle: Entity, other: Entity): boolean {
    const own = Way.next[vehicle];
    return Sideways.pass[other] === Pass.inBox && Driver.cyclist[vehicle] === 1 && own !== NONE && isWaiting(own);
  }

  return { consider, proceed, drawsLevel };
});
