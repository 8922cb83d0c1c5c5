import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { variant } from "../map/conflict-zones.ts";
import { ARRIVED, progressOf } from "../position/way.ts";
import type { Traffic } from "../state/traffic.ts";

/** Whether it has reached a zone at its lane's end that somebody in the junction is passing through. */
function wouldBeSwept(traffic: Traffic, vehicle: Entity): boolean {
  const { Body, Drive, Driver, tracks, zones, passages, step } = traffic;
  const { of, firstOn } = passages;
  const lane = Drive.track[vehicle];
  const front = Drive.position[vehicle] + Drive.speed[vehicle] * step - tracks.length[lane];
  for (const link of tracks.exits[lane]) {
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      for (let theirs = firstOn[zones.foe[zone]]; theirs !== NONE && of.entered[theirs]; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        const enter = zones.enter[variant(zone, Driver.size[vehicle], Driver.size[other])];
        const span = variant(zones.mirror[zone], Driver.size[other], Driver.size[vehicle]);
        const progress = progressOf(traffic, theirs);
        const isInZone = progress > zones.enter[span] && progress - Body.length[other] < zones.exit[span];
        if (enter < Math.min(0, front) && isInZone) return true;
      }
    }
  }
  return false;
}

/** A trip that ends at a junction has no booking there, so it ends those metres early that would take it into somebody's way. */
export function reachesDestination(traffic: Traffic, vehicle: Entity): boolean {
  const { Drive, Way } = traffic;
  if (Way.next[vehicle] !== NONE || Way.arriveAt[vehicle] === Infinity) return false;
  const toGo = Way.arriveAt[vehicle] - Drive.odometer[vehicle];
  if (toGo <= ARRIVED) return true;
  if (toGo > ARRIVED + traffic.gates.sweptEnd[Drive.track[vehicle]] || !wouldBeSwept(traffic, vehicle)) return false;
  Way.arriveAt[vehicle] = Drive.odometer[vehicle];
  return true;
}
