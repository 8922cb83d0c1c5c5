import { addComponent, hasComponent, query, removeComponent } from "bitecs";
import { least } from "d3-array";
import type { Entity } from "../../base/ecs/world.ts";
import { type Box, boxDistance } from "../../base/geometry/box.ts";
import type { Departure } from "../../model/demand/demand.ts";
import { trafficBegin } from "../../model/scenario/scenario.ts";
import { scriptOf } from "../../model/scenario/script.ts";
import { roadUserBox } from "../contact/outlines.ts";
import { departureLines, insertWaiting } from "../traffic/departures.ts";
import { poserOf } from "../traffic/poses.ts";
import { vehiclesOn } from "../traffic/position/seams.ts";
import { isBuiltInVehicle, trafficOf } from "../traffic/state/traffic.ts";
import { poseWalker } from "../walkers/crowd.ts";
import { walkersOf } from "../walkers/surroundings.ts";
import { removeRoadUser, riderOf } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { sendDueDemand } from "./dispatch.ts";

/** What it takes to stop in comfort for a rider who has just appeared: seconds, m/s², and metres left all round. */
const STOPPING = { reaction: 1, braking: 2, margin: 1 };
/** Metres from an actor's start beyond which no vehicle keeps it off the road. */
const ACTORS_ROOM = 150;

/** The traffic does not see the rider yet, who would dam it up. */
export function beginWarmUp(world: World): void {
  world.isWarmingUp = true;
  world.time = trafficBegin(world.scenario);
  const rider = riderOf(world);
  if (rider !== undefined) removeComponent(world, rider, world.components.FreeMover);
}

function bodyUntilStopped(world: World, user: Entity): Box {
  const body = roadUserBox(world, user);
  const speed = world.components.Motion.speed[user];
  const half = (speed * STOPPING.reaction + speed ** 2 / (2 * STOPPING.braking)) / 2;
  return { ...body, x: body.x + body.cos * half, y: body.y + body.sin * half, halfLength: body.halfLength + half };
}

function nearestTo(world: World, { edges, ends: { departPos } }: Departure): Entity | undefined {
  const traffic = trafficOf(world);
  const start = typeof departPos === "number" ? departPos : 0;
  const others = traffic.tracks.lanesOfEdge[edges[0]]
    .flatMap((lane) => [...vehiclesOn(traffic, lane)])
    .filter((vehicle) => !traffic.itineraries[vehicle]?.departure.isScripted);
  const distanceOf = (vehicle: Entity): number => Math.abs(traffic.Drive.position[vehicle] - start);
  return least(
    others.filter((vehicle) => distanceOf(vehicle) < ACTORS_ROOM),
    distanceOf,
  );
}

/** As with no warm-up, the actors are on the road before the first tick. Whoever is in their place is taken off. */
function placeActors(world: World): void {
  world.time = world.scenario.begin;
  sendDueDemand(world);
  for (;;) {
    insertWaiting(world, { may: ({ isScripted }) => isScripted === true });
    const waiting = [...departureLines(world).values()].flatMap(({ waiting, head }) => waiting[head] ?? []);
    const inTheWay = waiting.filter(({ isScripted }) => isScripted).flatMap((actor) => nearestTo(world, actor) ?? []);
    if (inTheWay.length === 0) return;
    for (const vehicle of new Set(inTheWay)) removeRoadUser(world, vehicle);
  }
}

/** Takes off whoever is where the rider starts, or could not stop short of it. Nobody has seen them. */
export function endWarmUp(world: World): void {
  const { RoadUser, Walker, FreeMover } = world.components;
  world.isWarmingUp = false;
  world.tick = -1;
  const rider = riderOf(world);
  if (rider === undefined) return;
  addComponent(world, rider, FreeMover);
  // The same, whoever has or has not been looked at since the last step.
  poserOf(trafficOf(world)).poseAll();
  for (const walker of walkersOf(world)) poseWalker(world, walker, 0);
  const start = roadUserBox(world, rider);
  for (const user of Array.from(query(world, [RoadUser]))) {
    if (!isBuiltInVehicle(world, user) && !hasComponent(world, user, Walker)) continue;
    if (boxDistance(bodyUntilStopped(world, user), start) < STOPPING.margin) removeRoadUser(world, user);
  }
  if (scriptOf(world).conflicts.length > 0) placeActors(world);
}
