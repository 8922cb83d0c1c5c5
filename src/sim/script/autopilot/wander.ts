import { defineResource } from "../../../base/ecs/world.ts";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import { boxesOverlap, segmentBox } from "../../../base/geometry/box.ts";
import type { PathPoint } from "../../../base/geometry/path.ts";
import { randomStream } from "../../../base/random.ts";
import { edgeIsOpen } from "../../../model/demand/router.ts";
import { laneFinder } from "../../../model/network/lane-finder.ts";
import type { EdgeIndex, Lane } from "../../../model/network/network.ts";
import { permits } from "../../../model/network/vehicle-class.ts";
import { classOf, outermostLane } from "../../../model/scenario/rider.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import { isBackward, laneOfWay } from "../../../model/walks/footways.ts";
import { walkAlong, wayNear } from "../../../model/walks/walk.ts";
import { wallIndex } from "../../contact/walls.ts";
import { footways } from "../../walkers/ways.ts";
import { runWarnings } from "../../world/run-warnings.ts";
import type { World } from "../../world/world.ts";
import { type Course, exitsOf } from "../route/course.ts";
import { courseOnFoot } from "../route/on-foot.ts";

/** Metres added to a route at a time. */
const STRETCH = 500;
/** Metres by which a lane may be further off than the nearest, if it runs the rider's way. */
const WRONG_WAY_DETOUR = 8;
/** Metres by which a wall may reach into a lane. */
const WALL_OVERHANG = 0.2;

/** On real maps some lanes run through buildings, whose walls stop a rider. */
function isWalledOff(world: World, edge: EdgeIndex): boolean {
  const { network, rider } = world.scenario;
  const { shape, width } = network.lanes[outermostLane(network, edge, rider.vehicle)];
  for (let at = 0; at + 3 < shape.length; at += 3) {
    const strip = segmentBox(shape[at], shape[at + 1], shape[at + 3], shape[at + 4]);
    strip.halfWidth = width / 2 - WALL_OVERHANG;
    const walls = wallIndex(world).wallsNear(strip.x, strip.y, strip.halfLength + width);
    if (walls.some(({ building, box }) => building && shape[at + 2] < building.height && boxesOverlap(strip, box)))
      return true;
  }
  return false;
}

/** For each edge, those that may follow. Turning back is offered only where nothing else is. */
function choicesOf(world: World): EdgeIndex[][] {
  const {
    network,
    rider: { vehicle },
  } = world.scenario;
  const { edges, lanes } = network;
  const open = edges.filter((edge) => edge.kind === "road" && edgeIsOpen(network, edge, classOf(vehicle)));
  const clear = new Set(open.map((edge) => lanes[edge.lanes[0]].edge).filter((edge) => !isWalledOff(world, edge)));
  const byEnds = new Map([...clear].map((edge) => [`${edges[edge].from} ${edges[edge].to}`, edge]));
  return edges.map((edge, index) => {
    const onward = exitsOf(network, index, vehicle).filter(
      ({ direction, to }) => direction !== "t" && clear.has(lanes[to].edge),
    );
    if (onward.length > 0) return [...new Set(onward.map(({ to }) => lanes[to].edge))];
    const back = byEnds.get(`${edge.to} ${edge.from}`);
    return back === undefined || edge.kind !== "road" ? [] : [back];
  });
}

/** Whether each edge leads on for ever, and not only into one-way dead ends. */
function endless(choices: EdgeIndex[][]): boolean[] {
  const leadingTo = choices.map((): EdgeIndex[] => []);
  for (const [edge, onward] of choices.entries()) for (const next of onward) leadingTo[next].push(edge);
  const waysOn = choices.map((onward) => onward.length);
  const deadEnds = [...choices.keys()].filter((edge) => waysOn[edge] === 0);
  for (const deadEnd of deadEnds) for (const edge of leadingTo[deadEnd]) if (--waysOn[edge] === 0) deadEnds.push(edge);
  return waysOn.map((count) => count > 0);
}

const wandering = defineResource((world: World) => {
  const choices = choicesOf(world);
  return { choices, leadsOn: endless(choices), random: randomStream(world.scenario.seed, "autopilot") };
});

/** Edges drawn from the seed that follow `from`. Empty where nothing does. */
export function wanderFrom(world: World, from: EdgeIndex): EdgeIndex[] {
  const { edges, lanes } = world.scenario.network;
  const { choices, leadsOn, random } = wandering(world);
  const route: EdgeIndex[] = [];
  for (let [edge, metres] = [from, 0]; metres < STRETCH && choices[edge].length > 0; ) {
    const lasting = choices[edge].filter((next) => leadsOn[next]);
    const options = lasting.length > 0 ? lasting : choices[edge];
    edge = options[Math.floor(random() * options.length)];
    route.push(edge);
    metres += 1 + lanes[edges[edge].lanes[0]].length;
  }
  return route;
}

/** The road on which someone at `pose` sets out. Undefined on a map with none for the rider. */
export function edgeToJoin(world: World, pose: PathPoint): EdgeIndex | undefined {
  const { network, rider } = world.scenario;
  const isOpen = (lane: Lane): boolean =>
    network.edges[lane.edge].kind === "road" && permits(lane.allow, classOf(rider.vehicle));
  const finder = laneFinder(network);
  const nearest = finder.nearest(pose.x, pose.y, isOpen);
  if (!nearest) return undefined;
  const aligned = finder
    .near(pose.x, pose.y, nearest.distance + WRONG_WAY_DETOUR, isOpen)
    .find(({ heading }) => Math.abs(wrapAngle(heading - pose.heading)) < Math.PI / 2);
  return network.lanes[(aligned ?? nearest).lane].edge;
}

const strollRandom = defineResource((world: World) => randomStream(world.scenario.seed, "autopilot"));

/** A walk drawn from the seed, from the nearest footway. Undefined on a map with none. */
export function strollFrom(world: World, pose: PathPoint): Course | undefined {
  const { network } = world.scenario;
  const first = wayNear(network, pose, pose.heading);
  if (!first) {
    runWarnings(world).add("The autopilot stands still: this map has no lane that is open to pedestrians");
    return undefined;
  }
  const ways = footways(world).stroll(first.way, STRETCH, strollRandom(world));
  const last = ways[ways.length - 1];
  const { length } = network.lanes[laneOfWay(last)];
  const { offset } = scriptOf(world).autopilot;
  return courseOnFoot(world, walkAlong(footways(world), ways, first.position, isBackward(last) ? 0 : length, offset));
}
