import { hasComponent, Not, query } from "bitecs";
import { Activity } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { compassFromHeading, DEGREE } from "../../../base/geometry/angles.ts";
import type { SimulationEvent } from "../../../model/events.ts";
import { kindOf } from "../../../model/vehicles/kinds.ts";
import { lightEntities } from "../../../sim/lights/controller.ts";
import { itineraryOf } from "../../../sim/traffic/position/way.ts";
import { trafficOf } from "../../../sim/traffic/state/traffic.ts";
import type { World } from "../../../sim/world/world.ts";
import { numericId } from "../ids.ts";
import { FellowType, type JunctionMessage } from "../messages.ts";
import { StateWriter } from "./states.ts";
import type { Identity, Sighting, Snapshot, TrafficOptions } from "./traffic.ts";

const StopState = { stopped: 1, parking: 2, busStop: 16, parkingArea: 128 } as const;

/** Reads a world as the EVI's messages. */
export class WorldView {
  private readonly writer: StateWriter;
  /** By serial. */
  private identities = new Map<number, Identity>();

  constructor(
    private readonly world: World,
    private readonly options: TrafficOptions,
  ) {
    this.writer = new StateWriter(options.lonLat ? world.scenario.network.geo : undefined);
  }

  snapshot(events: readonly SimulationEvent[]): Snapshot {
    const { RoadUser, Guest } = this.world.components;
    const earlier = this.identities;
    const fellows: Sighting[] = [];
    this.identities = new Map();
    for (const entity of query(this.world, [RoadUser, Not(Guest)])) {
      if (kindOf(RoadUser.shape[entity]).isOnFoot && !this.options.walkers) continue;
      const identity = earlier.get(RoadUser.serial[entity]) ?? this.identify(entity);
      this.identities.set(RoadUser.serial[entity], identity);
      fellows.push({ identity, state: this.stateOf(entity) });
    }
    const warnings = events
      .filter(({ type }) => type === "warning")
      .map(({ text = "", value = 1 }) => ({ description: text, intensity: value }));
    return { fellows, junctions: lightEntities(this.world).map((light) => this.junctionOf(light)), warnings };
  }

  private identify(entity: Entity): Identity {
    const { RoadUser, Body } = this.world.components;
    const [name, shape, colour] = [RoadUser.name[entity], RoadUser.shape[entity], RoadUser.colour[entity]];
    const body = { shape, colour, length: Body.length[entity], width: Body.width[entity], height: Body.height[entity] };
    return { name, id: numericId(name), type: FellowType[kindOf(shape).eviType], body };
  }

  private stateOf(entity: Entity): Sighting["state"] {
    const { Pose, Motion, Lamps, LanePlace } = this.world.components;
    const { lanes, edges } = this.world.scenario.network;
    const lane = lanes[LanePlace.lane[entity]];
    return this.writer.state({
      x: Pose.x[entity],
      y: Pose.y[entity],
      height: Pose.z[entity],
      angle: compassFromHeading(Pose.heading[entity]),
      slope: Pose.pitch[entity] / DEGREE,
      speed: Motion.speed[entity],
      edgeId: lane ? edges[lane.edge].id : "",
      laneIndex: lane?.index ?? 0,
      lanePosition: LanePlace.position[entity],
      signals: Lamps.signals[entity],
      stopState: this.stopStateOf(entity),
    });
  }

  private stopStateOf(entity: Entity): number {
    const { Drive, Parked } = this.world.components;
    if (hasComponent(this.world, entity, Parked)) return StopState.stopped | StopState.parking;
    if (Drive.activity[entity] !== Activity.dwelling) return 0;
    const [{ parking, place }] = itineraryOf(trafficOf(this.world), entity).stops;
    return StopState.stopped | (parking ? StopState.parking : 0) | (place ? StopState[place.kind] : 0);
  }

  private junctionOf(entity: Entity): JunctionMessage {
    const { components, signals, scenario, time } = this.world;
    const { Light } = components;
    const index = Light.index[entity];
    const { id, programs } = scenario.network.lights[index];
    const program = programs[Light.program[entity]];
    const phase = program ? Light.phase[entity] : 0;
    const phaseEnd = program ? Light.phaseStart[entity] / 1000 + program.phases[phase].duration : time;
    const letters = String.fromCharCode(
      ...signals.letters.subarray(signals.offsets[index], signals.offsets[index + 1]),
    );
    return this.writer.junction(id, letters, {
      phase,
      program: program?.id ?? "off",
      secondsToSwitch: Math.max(0, phaseEnd - time),
    });
  }
}
