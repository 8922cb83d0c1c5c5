import { randomStream } from "../../../base/random.ts";
import type { Departure, VehicleType } from "../../../model/demand/demand.ts";
import { drawColour } from "../../../model/demand/draws.ts";
import { type EdgeIndex, NONE } from "../../../model/network/network.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { tryToEnter } from "../../traffic/departures.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { followPlan } from "../../traffic/position/way-ahead.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import { applicantFor } from "../../traffic/trips/entry.ts";
import { removeRoadUser } from "../../world/road-users.ts";
import { worldRouter } from "../../world/router.ts";
import { NEAR_RANGE, type World } from "../../world/world.ts";
import { ActorRoute } from "../route/actor-route.ts";
import { placeOn, SPEEDING } from "./actor.ts";
import { riderForecast } from "./forecast.ts";
import type { Rider } from "./scene.ts";
import { isHidden } from "./sight.ts";
import type { Approach } from "./stage.ts";

/** Metres behind the rider at which it is brought on, and the fewest that will do where the road is shorter. */
const BEHIND = { usual: 210, least: 25 };
/** Metres of road that are sought before the rider's route, and beyond it. */
const RUN_UP = 500;
const RUN_OUT = 900;
/** Metres behind that place at which others are held, to leave it room. */
const ROOM = 30;
/** It is brought on so many seconds sooner than it needs, and that by this factor. */
const EARLY = { seconds: 18, factor: 1.3 };

/** The straightest way on from an edge, or back from it, that is open to a type. */
function onward(world: World, from: EdgeIndex, type: VehicleType, isBackward: boolean, metres: number): EdgeIndex[] {
  const { tracks } = trafficOf(world);
  const edges: EdgeIndex[] = [];
  for (let [edge, covered] = [from, 0]; covered < metres; ) {
    const links = tracks.lanesOfEdge[edge].flatMap((lane) => (isBackward ? tracks.entries : tracks.exits)[lane]);
    const link = tracks.straightest(
      links.filter((one) => permits(tracks.allow[one], VehicleClass[type.vehicleClass]) && !tracks.isUTurn[one]),
    );
    if (link === NONE) break;
    const lane = (isBackward ? tracks.from : tracks.to)[link];
    edge = tracks.edge[lane];
    if (edge === from || edges.includes(edge)) break;
    edges.push(edge);
    covered += tracks.length[lane];
  }
  return isBackward ? edges.reverse() : edges;
}

/** As much of the rider's route around the place as a type may drive, and straight on beyond. Empty if it may not drive there. */
function edgesFor(world: World, rider: Rider, type: VehicleType): EdgeIndex[] {
  const { legs } = rider.progress.course;
  const router = worldRouter(world);
  const here = Math.max(
    0,
    legs.findIndex(({ end }, at) => end >= rider.place || at === legs.length - 1),
  );
  if (!router.connects([legs[here].edge], type)) return [];
  const follows = (at: number): boolean =>
    legs[at].link?.direction !== "t" && router.connects([legs[at].edge, legs[at + 1].edge], type);
  let [first, last] = [here, here];
  while (first > 0 && legs[first - 1].end > rider.place - 2 * RUN_UP && follows(first - 1)) first--;
  while (last < legs.length - 1 && legs[last].end < rider.place + RUN_OUT && follows(last)) last++;
  const shared = legs.slice(first, last + 1).map(({ edge }) => edge);
  return [
    ...onward(world, shared[0], type, true, RUN_UP),
    ...shared,
    ...onward(world, legs[last].edge, type, false, RUN_OUT),
  ];
}

/** Brings on an actor that is written in place, behind the rider and out of their sight, and takes it off again. */
export class Entrant {
  hasEntered = false;
  private way?: { edges: EdgeIndex[]; route: ActorRoute; place: number };

  constructor(
    private readonly conflict: StagedConflict,
    private readonly type: VehicleType,
    private readonly colour: number | undefined,
  ) {}

  /** Where it is going to come on. Undefined if it may not drive at the place. */
  approach(world: World, rider: Rider): Approach | undefined {
    const { conflict, type } = this;
    const { tracks } = trafficOf(world);
    this.way ??= this.findWay(world, rider);
    if (!this.way) return undefined;
    const { route, place } = this.way;
    const limit = tracks.speed[route.legAt(place)?.track as Track];
    const along = Math.max(0, this.entryAt(world, rider) - type.length - ROOM);
    const meetingSpeed = conflict.speed ?? limit;
    return {
      route,
      path: route.path,
      place,
      along,
      ...type,
      usualSpeed: limit,
      meetingSpeed,
      lead: 0,
      isOnRoad: false,
    };
  }

  /** Once the rider is near enough for that, and there is room. */
  enterIfDue(world: World, rider: Rider): void {
    const { way, type, conflict } = this;
    if (!way) return;
    const traffic = trafficOf(world);
    const { tracks } = traffic;
    const forecast = riderForecast(world);
    const entry = this.entryAt(world, rider);
    const index = way.route.legs.findIndex(({ track, to }) => track < tracks.laneCount && to > entry);
    const { track, from, scale } = way.route.legs[index];
    const fastest = Math.max(Math.min(type.maxSpeed, SPEEDING * tracks.speed[track]), conflict.speed ?? 0);
    const catchingUp = (EARLY.factor * BEHIND.usual) / Math.max(2, 0.9 * fastest - forecast.usualSpeed);
    if (forecast.likelySecondsTo(rider.place) > catchingUp + EARLY.seconds) return;
    const position = Math.max(entry - from, Math.min(type.length, tracks.length[track])) / scale;
    const behind = way.place - (rider.place - forecast.along) - (from + position * scale);
    const { x, y } = way.route.path.at(from + position * scale);
    if (
      behind < BEHIND.least ||
      (behind < BEHIND.usual - ROOM && !isHidden(world, rider.entity, { x, y, z: type.height }))
    )
      return;
    const ends = {
      departLane: tracks.index[track],
      departPos: position * tracks.stated[track],
      departSpeed: "max",
    } as const;
    this.hasEntered = tryToEnter(world, applicantFor(traffic, this.departure(world, way.edges.slice(index / 2), ends)));
  }

  /** True once it has gone. */
  leaveIfUnseen(world: World, rider: Rider): boolean {
    const { Pose } = world.components;
    const entity = world.roadUsersByName.get(this.conflict.actor);
    if (entity === undefined) return true;
    const distance = Math.hypot(Pose.x[entity] - Pose.x[rider.entity], Pose.y[entity] - Pose.y[rider.entity]);
    if (distance > NEAR_RANGE + this.type.length) removeRoadUser(world, entity);
    return false;
  }

  private entryAt(world: World, rider: Rider): number {
    return (this.way?.place ?? 0) - (rider.place - riderForecast(world).along) - BEHIND.usual;
  }

  private findWay(world: World, rider: Rider): Entrant["way"] {
    const traffic = trafficOf(world);
    const edges = edgesFor(world, rider, this.type);
    if (edges.length === 0) return undefined;
    const { plan } = applicantFor(traffic, this.departure(world, edges, {}));
    const open = plan
      .lanesOf(0)
      .filter((lane) => permits(traffic.tracks.allow[lane], VehicleClass[this.type.vehicleClass]));
    const route = ActorRoute.along(world, followPlan(traffic, plan, 0, [open[0]]));
    return { edges, route, place: placeOn(route.path, this.conflict) };
  }

  private departure(world: World, edges: EdgeIndex[], ends: Departure["ends"]): Departure {
    const { type, conflict } = this;
    const colour = this.colour ?? drawColour(type, randomStream(world.scenario.seed, `colour of ${conflict.actor}`));
    const name = conflict.actor;
    return { name, depart: world.time, type, speedFactor: 1, colour, edges, stops: [], ends, isScripted: true };
  }
}
