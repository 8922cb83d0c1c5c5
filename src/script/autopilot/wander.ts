import { edgeIsOpen } from "../../demand/router.ts";
import { defineResource } from "../../ecs/world.ts";
import { wrapAngle } from "../../geometry/angles.ts";
import { laneFinder } from "../../network/lane-finder.ts";
import type { EdgeIndex, Lane, Network } from "../../network/network.ts";
import { permits } from "../../network/vehicle-class.ts";
import type { RiderVehicle } from "../../scenario/scenario.ts";
import { randomStream } from "../../simulation/random.ts";
import type { World } from "../../simulation/world.ts";
import { classOf, exitsOf } from "../course.ts";
import type { PathPoint } from "../path.ts";

/** Metres added to a route at a time. */
const STRETCH = 500;
/** Metres by which a lane may be further off than the nearest, if it runs the rider's way. */
const WRONG_WAY_DETOUR = 8;

/** For each edge, those that may follow. Turning back is offered only where nothing else is. */
function choicesOf(network: Network, vehicle: RiderVehicle): EdgeIndex[][] {
  const { edges, lanes } = network;
  const open = edges.filter((edge) => edge.kind === "road" && edgeIsOpen(network, edge, classOf(vehicle)));
  const byEnds = new Map(open.map((edge) => [`${edge.from} ${edge.to}`, lanes[edge.lanes[0]].edge]));
  return edges.map((edge, index) => {
    const onward = exitsOf(network, index, vehicle).filter(({ direction }) => direction !== "t");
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

const wandering = defineResource(({ scenario }: World) => {
  const choices = choicesOf(scenario.network, scenario.rider.vehicle);
  return { choices, leadsOn: endless(choices), random: randomStream(scenario.seed, "autopilot") };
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
