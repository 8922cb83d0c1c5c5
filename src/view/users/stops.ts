import { group } from "d3-array";
import { Shape } from "../../../components/road-user.ts";
import { defineResource, type Entity } from "../../ecs/world.ts";
import { laneFinder } from "../../network/lane-finder.ts";
import type { ViewWorld } from "../world.ts";

const PUBLIC_TRANSPORT = new Set([Shape.bus, Shape.articulatedBus, Shape.tram, Shape.train]);
/** Metres by which a vehicle's front may miss a stop. */
const SLACK = 1;

const stopsByLane = defineResource(({ scene }: ViewWorld) =>
  group(
    scene.places.filter(({ kind }) => kind === "busStop"),
    ({ lane }) => lane,
  ),
);

/** Whether this is a bus or a tram that stands with its front at a stop. */
export function isAtStop(world: ViewWorld, entity: Entity): boolean {
  const { Seen, Pose, Motion } = world.components;
  if (Motion.speed[entity] !== 0 || !PUBLIC_TRANSPORT.has(Seen.shape[entity])) return false;
  const stops = stopsByLane(world);
  return (
    stops.size > 0 &&
    laneFinder(world.scene.network)
      .near(Pose.x[entity], Pose.y[entity], SLACK)
      .some(({ lane, position }) =>
        stops.get(lane)?.some(({ startPos, endPos }) => position > startPos && position < endPos + SLACK),
      )
  );
}
