import { Not, query } from "bitecs";
import { Shape } from "../../../components/road-user.ts";
import { Activity } from "../../../components/traffic.ts";
import { RANDOM_PREFIX } from "../../demand/random-traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { compassFromHeading, DEGREE } from "../../geometry/angles.ts";
import { NONE } from "../../network/network.ts";
import type { World } from "../../simulation/world.ts";
import type { FcdPersons } from "./queues.ts";
import type { XmlQueue } from "./xml-queue.ts";

function writeRoadUser(queue: XmlQueue, world: World, entity: Entity, isPerson: boolean): void {
  const { RoadUser, Pose, Motion, LanePlace, Lamps } = world.components;
  const { lanes, edges } = world.scenario.network;
  const lane = LanePlace.lane[entity];
  queue
    .markup(isPerson ? "        <person" : "        <vehicle")
    .text("id", RoadUser.name[entity])
    .number("x", Pose.x[entity], 3)
    .number("y", Pose.y[entity], 3)
    .number("z", Pose.z[entity], 3)
    // Rounded first, so that just west of north is 0.00 and not 360.00.
    .number("angle", (Math.round(compassFromHeading(Pose.heading[entity]) * 100) % 36000) / 100)
    .text("type", RoadUser.typeName[entity])
    .number("speed", Math.abs(Motion.speed[entity]), 3)
    .number("pos", lane === NONE ? 0 : Math.max(0, LanePlace.position[entity]));
  if (lane !== NONE && isPerson) queue.text("edge", edges[lanes[lane].edge].id);
  else if (lane !== NONE) queue.text("lane", lanes[lane].id);
  queue.number("slope", Pose.pitch[entity] / DEGREE);
  if (!isPerson) queue.number("signals", Lamps.signals[entity], 0).number("acceleration", Motion.acceleration[entity]);
  queue.markup("/>\n");
}

/** One `timestep` of SUMO's floating car data: vehicles, then persons. */
export function writeTimestep(queue: XmlQueue, world: World, wanted: FcdPersons): void {
  const { RoadUser, Drive, Leaving } = world.components;
  const persons: Entity[] = [];
  queue.markup("    <timestep").number("time", world.time).markup(">\n");
  for (const entity of query(world, [RoadUser, Not(Leaving)])) {
    // As in SUMO, a `vehicle` of class `pedestrian` is still a vehicle.
    if (RoadUser.shape[entity] !== Shape.pedestrian || Drive.activity[entity] !== Activity.none)
      writeRoadUser(queue, world, entity, false);
    else if (wanted === "all" || (wanted === "named" && !RoadUser.name[entity].startsWith(RANDOM_PREFIX)))
      persons.push(entity);
  }
  for (const entity of persons) writeRoadUser(queue, world, entity, true);
  queue.markup("    </timestep>\n");
}
