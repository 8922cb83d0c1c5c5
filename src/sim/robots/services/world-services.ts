import * as z from "zod";
import { type Fault, unknownName } from "../../../base/data/faults.ts";
import { journeyOf } from "../../../load/places/places.ts";
import { point } from "../../../load/places/values.ts";
import { armsOf, findLight } from "../../../model/network/light-arms.ts";
import { type LightIndex, NONE } from "../../../model/network/network.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import { dispatchNow } from "../../demand/dispatch.ts";
import { releaseLight, setArmStatus, setLightState, switchProgram } from "../../lights/control.ts";
import { fireTrigger } from "../../script/triggers.ts";
import { worldRouter } from "../../world/router.ts";
import { emit, type World } from "../../world/world.ts";
import { type Services, service } from "../devices/service.ts";

const text = z.string().max(2000);

/** The letter that each signal of each light shows, by the light's id. */
export function lightStates({ scenario, signals: { letters, offsets } }: World): Record<string, string> {
  const state = (light: number): string => String.fromCharCode(...letters.subarray(offsets[light], offsets[light + 1]));
  return Object.fromEntries(scenario.network.lights.map(({ id }, light) => [id, state(light)]));
}

function lightCalled(world: World, id: string): LightIndex {
  const { network } = world.scenario;
  const light = findLight(network, id);
  if (light !== NONE) return light;
  const known = network.lights.map((each) => each.id);
  throw new Error(unknownName("light", id, known));
}

function requireOwnTraffic({ settings }: World): void {
  if (!settings.builtInTraffic) throw new Error("traffic and lights come from an EVI in this run");
}

const spawning = {
  name: text.min(1),
  start: point,
  finish: point,
  type: text.default("DEFAULT_VEHTYPE"),
  speed: z.number().min(0).max(100).default(0),
};

function spawnVehicle(
  world: World,
  { name, start, finish, type, speed }: z.output<z.ZodObject<typeof spawning>>,
): string | undefined {
  const { network, demand, seed, begin } = world.scenario;
  const types = demand.types.get(type);
  if (!types) throw new Error(unknownName("vehicle type", type, [...demand.types.keys()]));
  const faults: Fault[] = [];
  const setting = {
    map: { network, roads: new Map(), places: [] },
    router: worldRouter(world),
    demand,
    seed,
    begin,
    faults,
  };
  const journey = journeyOf(setting, { start, finish }, [], types[0].item);
  if (!journey?.start) throw new Error(faults.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
  const ends = {
    departLane: network.lanes[journey.start.lane].index,
    departPos: journey.start.position,
    departSpeed: speed,
    arrivalPos: journey.finish?.position,
  };
  const routes = [{ item: { edges: journey.edges, needsRouting: false, stops: [] }, weight: 1 }];
  return dispatchNow(world, { id: name, depart: world.time, types, routes, stops: [], ends });
}

/** Kerbside's own additions: lights, vehicles, triggers and marks. */
export function worldServices(world: World): Services {
  const controlled = (id: string): LightIndex => {
    requireOwnTraffic(world);
    return lightCalled(world, id);
  };
  return {
    get_lights: service({}, () => lightStates(world)),
    get_light_roads: service({ light: text }, ({ light }) => {
      const arms = armsOf(world.scenario.network, lightCalled(world, light));
      return Object.fromEntries(arms.map(({ name, signals }) => [name, signals]));
    }),
    set_light: service({ light: text, road: text, status: z.number() }, ({ light, road, status }) =>
      setArmStatus(world, controlled(light), road, status),
    ),
    set_light_state: service({ light: text, state: text }, ({ light, state }) =>
      setLightState(world, controlled(light), state),
    ),
    set_light_program: service({ light: text, program: text }, ({ light, program }) =>
      switchProgram(world, controlled(light), program),
    ),
    release_light: service({ light: text }, ({ light }) => releaseLight(world, controlled(light))),
    spawn_vehicle: service(spawning, (args) => {
      requireOwnTraffic(world);
      return spawnVehicle(world, args);
    }),
    fire_trigger: service({ id: text }, ({ id }) => {
      if (fireTrigger(world, id)) return;
      const known = scriptOf(world).triggers.map((each) => each.id);
      throw new Error(unknownName("trigger", id, known));
    }),
    mark_event: service({ text }, ({ text }) => emit(world, { type: "mark", text })),
  };
}
