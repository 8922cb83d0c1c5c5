import { Activity, Heed, Ordered } from "../../../../components/traffic.ts";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { changesRules } from "../../../model/demand/control.ts";
import { hasBikeBox } from "../../../model/network/bike-box.ts";
import { NONE } from "../../../model/network/network.ts";
import { fixtureCount } from "../../world/fixtures.ts";
import { riderOf } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";
import { krauss } from "../following/krauss.ts";
import type { CarFollowingModel } from "../following/model.ts";
import type { Bends } from "../map/bends.ts";
import { BoxAccess } from "../map/box-access.ts";
import type { ConflictZones } from "../map/conflict-zones.ts";
import type { Gates } from "../map/gates.ts";
import { type RoadMap, roadMapOf } from "../map/road-map.ts";
import type { Track, Tracks } from "../map/tracks.ts";
import { Awake } from "./awake.ts";
import type { Itinerary } from "./itinerary.ts";
import { LaneOrder } from "./lane-order.ts";
import { Marks } from "./marks.ts";
import { Passages } from "./passages.ts";
import { speedUnder } from "./policy.ts";
import { Reservations } from "./reservations.ts";
import { Turns } from "./turns.ts";

/** Seconds. */
const ACTION_STEP = 0.4;
/** Passages to keep room for, by vehicle. */
const PASSAGES_EACH = 4;

type Components = World["components"];

/** The map, the indexes and the component stores that traffic works on, within one reach. */
export class Traffic {
  readonly following: CarFollowingModel = krauss;
  readonly tracks: Tracks;
  readonly bends: Bends;
  readonly zones: ConflictZones;
  readonly gates: Gates;
  /** By track: 1 on a lane that ends in a bike box, to which cyclists filter. */
  readonly bikeBoxes: Uint8Array;
  readonly boxAccess: BoxAccess;
  readonly overlays: RoadMap["overlays"];
  readonly awake: Awake;
  readonly order: LaneOrder;
  readonly passages: Passages;
  readonly marks: Marks;
  /** By vehicle, for this traffic step: a free mover in the sweep of its turn, and the metres until it would touch them. */
  readonly sweptMovers = new Map<Entity, { mover: Entity; distance: number }>();
  /** For this traffic step: the vehicles that hardly move, and have a free mover too close beside them to move sideways. */
  readonly crowded = new Set<Entity>();
  /** By entity. */
  readonly itineraries: (Itinerary | undefined)[] = [];
  /** By lane: the vehicle that has waited longest for room on it, if its `Request.fullLane` agrees. */
  readonly roomClaims: Int32Array;
  /** By zebra zone: the time until which walkers have it. By link: the latest of these among its zones. */
  readonly zebraClaims: Float64Array;
  readonly claimedUntil: Float64Array;
  readonly reservations = new Reservations();
  /** Seconds between two decisions. */
  readonly step: number;
  /** When a vehicle that drives steadily decides again. */
  readonly actionSteps: Turns;
  /** The time that `Drive` and `Sideways` describe. */
  time: number;
  /** Traffic steps made. */
  turn = 0;
  /**
   * Every vehicle is an entity between these. Loops run over that range, which keeps memory access in order. Turns count
   * from `first`, the last fixture, so that they do not depend on how many there are.
   */
  readonly first: number;
  end = 0;

  readonly Body: Components["Body"];
  readonly Motion: Components["Motion"];
  readonly Lamps: Components["Lamps"];
  readonly LanePlace: Components["LanePlace"];
  readonly Driver: Components["Driver"];
  readonly Manner: Components["Manner"];
  readonly Crossing: Components["Crossing"];
  readonly Policy: Components["Policy"];
  readonly Trip: Components["Trip"];
  readonly Drive: Components["Drive"];
  readonly Way: Components["Way"];
  readonly Request: Components["Request"];
  readonly Sideways: Components["Sideways"];
  readonly LaneNeed: Components["LaneNeed"];
  readonly TripLog: Components["TripLog"];
  readonly Orders: Components["Orders"];

  constructor(readonly world: World) {
    const { scenario, components } = world;
    const { tracks, bends, zones, gates, overlays } = roadMapOf(scenario.network, scenario.demand);
    this.tracks = changesRules(scenario.control) ? tracks.withOwnRules() : tracks;
    this.bends = bends;
    this.zones = zones;
    this.gates = gates;
    this.bikeBoxes = Uint8Array.from(tracks.length, (_, track) =>
      Number(track < tracks.laneCount && hasBikeBox(scenario.network.lanes[track])),
    );
    this.boxAccess = new BoxAccess(tracks);
    this.overlays = overlays;
    this.awake = new Awake(components.Drive);
    this.order = new LaneOrder(components.Drive, this.awake, tracks.laneCount);
    this.passages = new Passages(
      tracks,
      components.Crossing,
      PASSAGES_EACH * (world.capacity - fixtureCount(scenario)),
    );
    this.marks = new Marks(tracks.length.length);
    this.roomClaims = new Int32Array(tracks.laneCount).fill(NONE);
    this.zebraClaims = new Float64Array(zones.zebraCount).fill(Number.NEGATIVE_INFINITY);
    this.claimedUntil = new Float64Array(tracks.length.length).fill(Number.NEGATIVE_INFINITY);
    this.step = scenario.trafficStep;
    this.first = fixtureCount(scenario);
    this.actionSteps = new Turns(ACTION_STEP, this);
    this.time = world.time;
    this.Body = components.Body;
    this.Motion = components.Motion;
    this.Lamps = components.Lamps;
    this.LanePlace = components.LanePlace;
    this.Driver = components.Driver;
    this.Manner = components.Manner;
    this.Crossing = components.Crossing;
    this.Policy = components.Policy;
    this.Trip = components.Trip;
    this.Drive = components.Drive;
    this.Way = components.Way;
    this.Request = components.Request;
    this.Sideways = components.Sideways;
    this.LaneNeed = components.LaneNeed;
    this.TripLog = components.TripLog;
    this.Orders = components.Orders;
  }

  /** Whether walkers have any crossing on a link. */
  isWalkedOn(link: Track): boolean {
    return this.claimedUntil[link] > this.time;
  }

  /** In m/s. NaN where the driver chooses. */
  orderedSpeed(vehicle: Entity): number {
    if (!(this.Policy.ordered[vehicle] & Ordered.speed)) return Number.NaN;
    return speedUnder(this.Orders, vehicle);
  }

  /** Metres until it has to wait for a reserved road, or infinity. */
  distanceToHold(vehicle: Entity): number {
    const isHeld = this.Policy.ordered[vehicle] & Ordered.hold;
    return isHeld ? this.Orders.holdAt[vehicle] - this.Drive.odometer[vehicle] : Number.POSITIVE_INFINITY;
  }

  /** Whether a driver brakes and steers for a free mover or a walker. */
  heedsMover(vehicle: Entity, mover: Entity): boolean {
    const heeds = this.Policy.heeds[vehicle];
    return (heeds & Heed.others) !== 0 && ((heeds & Heed.rider) !== 0 || mover !== riderOf(this.world));
  }
}

export const trafficOf = defineResource((world: World) => new Traffic(world));

/**
 * Functions that close over one world's traffic, made on first use. The hot ones are written so for speed: while a process
 * has one world, V8 compiles the arrays that a closure holds into its code, which it cannot do for those of an argument.
 */
export function definePart<Part>(create: (traffic: Traffic) => Part): (traffic: Traffic) => Part {
  const partOf = defineResource((world: World) => create(trafficOf(world)));
  return ({ world }) => partOf(world);
}

export function isBuiltInVehicle(world: World, entity: Entity): boolean {
  return world.components.Drive.activity[entity] !== Activity.none;
}
