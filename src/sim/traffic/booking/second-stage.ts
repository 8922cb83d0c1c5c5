import { Heed } from "../../../../components/traffic.ts";
import { isCycleLink } from "../../../model/network/cycle-links.ts";
import { NONE } from "../../../model/network/network.ts";
import { variant } from "../map/conflict-zones.ts";
import type { Track } from "../map/tracks.ts";
import { progressOf } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { isClosed } from "./lights.ts";

// A two-stage turn is booked up to its waiting place first, and from there on as a link with a signal of its own.

/** Metres that each in a queue may stop further back than they need. */
const SLACK = 0.3;

export const secondStagesOf = definePart((traffic) => {
  const { Policy, Body, Driver, Request, tracks, zones, gates, passages } = traffic;

  /** Metres before the waiting place in which a queue keeps out of the way of those who have green meanwhile. */
  function roomOn(link: Track): number {
    const waitAt = gates.waitAt[link];
    let begins = 0;
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      const foe = zones.stage[zone];
      const exit = zones.exit[variant(zone, 0, 1)];
      const isHeld = tracks.signal[link] !== NONE && !gates.isAlongside(link, foe);
      const isOfFirstStage = zones.stage[zones.mirror[zone]] === link;
      if (isOfFirstStage && !isHeld && !isCycleLink(tracks.network, tracks.linkOf(foe)))
        begins = Math.max(begins, exit);
    }
    return waitAt - begins;
  }

  /** Whether there is a place left to wait. Whoever finds none stays at the first stop line. */
  function hasRoomToWait(own: Passage): boolean {
    const { of, firstOn } = passages;
    const link = of.link[own];
    let taken = 0;
    for (let other = firstOn[link]; other !== NONE; other = of.next[other]) {
      if (of.grant[other] !== Grant.partial) continue;
      taken += Body.length[of.vehicle[other]] + Driver.minGap[of.vehicle[other]];
      Request.foe[of.vehicle[own]] = of.vehicle[other];
    }
    return taken === 0 || taken + Body.length[of.vehicle[own]] < roomOn(link);
  }

  /** For a passage that is granted up to its waiting place. */
  function refusalAtSecondLine(passage: Passage): number {
    const vehicle = passages.of.vehicle[passage];
    const stage = tracks.secondStage[passages.of.link[passage]];
    if (stage === NONE || !isClosed(traffic, stage) || !(Policy.heeds[vehicle] & Heed.signals)) return Refusal.none;
    Request.link[vehicle] = stage;
    return Refusal.light;
  }

  /** Where the front of one with a partial grant comes to stand: at the waiting place, or in the queue for it. */
  function standingPlace(own: Passage): number {
    const { of, firstOn } = passages;
    const link = of.link[own];
    let place = gates.waitAt[link];
    for (let other = firstOn[link]; other !== NONE; other = of.next[other]) {
      if (of.grant[other] !== Grant.partial || progressOf(traffic, other) <= progressOf(traffic, own)) continue;
      place -= Body.length[of.vehicle[other]] + Driver.minGap[of.vehicle[other]] + SLACK;
    }
    return place;
  }

  return { standingPlace, hasRoomToWait, refusalAtSecondLine };
});
