import { basename } from "pathe";
import { readDataFile } from "../../base/data/data-file.ts";
import { warnOfDecimalCommas } from "../../base/data/decimal-commas.ts";
import type { Fault } from "../../base/data/faults.ts";
import { Warnings } from "../../base/files/warnings.ts";
import { Router } from "../../model/demand/router.ts";
import type { RiderSetup } from "../../model/scenario/rider.ts";
import { DEFAULT_EVI, DEFAULTS, type LoadRequest, type Scenario } from "../../model/scenario/scenario.ts";
import { emptyScript, type Script, type Trigger } from "../../model/scenario/script.ts";
import { DEFAULT_VEHICLE, EQUIPMENT } from "../../model/vehicles/equipment.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import type { Setting } from "../places/places.ts";
import { dropWheeledSpeeds, riderOf } from "../places/rider.ts";
import { buildScenery } from "../roads/scenery/build-scenery.ts";
import { routeSigns, walkSigns } from "../roads/scenery/route-signs.ts";
import { robotsOf } from "../robots/from-spec.ts";
import { loadVceTriggers } from "../vce/triggers.ts";
import { warnOfConflicts } from "./checks/conflicts.ts";
import { warnOfRidersWalk, warnOfWalks } from "./checks/walks.ts";
import { castOf } from "./file/cast.ts";
import type { WrittenConflicts } from "./file/conflicts.ts";
import { readCueMedia, tasksOf } from "./file/cues.ts";
import { fileBeside, type Ground, groundOf } from "./file/map.ts";
import { warnOfObjects } from "./file/object-warnings.ts";
import { readOwnModels } from "./file/own-models.ts";
import { parkedVehicles } from "./file/parked.ts";
import { readSpec } from "./file/read-spec.ts";
import { riderLine } from "./file/route-line.ts";
import type { ScenarioSpec } from "./file/schema.ts";
import { streetsOf } from "./file/sections.ts";
import { stagingOf } from "./file/staging.ts";
import { addTraffic } from "./file/traffic.ts";
import { findRiderStart } from "./rider-start.ts";
import { delayLights, delayTimes } from "./warm-up.ts";

function hoursOf(time: ScenarioSpec["timeOfDay"] = DEFAULTS.timeOfDay): number {
  if (typeof time === "number") return time;
  const [hours, minutes] = time.split(":").map(Number);
  return hours + minutes / 60;
}

function linksOf({ evi, bicycle }: ScenarioSpec["links"] = {}): Scenario["links"] {
  return { evi: evi && { ...DEFAULT_EVI, ...evi }, bicyclePort: bicycle?.port };
}

function scriptFrom(
  setting: Setting,
  spec: ScenarioSpec,
  rider: RiderSetup,
  finish: Trigger[],
  written: WrittenConflicts,
  warnings: Warnings,
): Pick<Scenario, "series"> & { script: Script } {
  const parked = parkedVehicles(setting, spec, rider.start);
  const line = written.specs.length > 0 ? riderLine(setting.map.network, rider, finish) : undefined;
  const stage = { ...setting, rider, line, warnings, cast: castOf(setting, spec, rider.name, parked) };
  const listed = Array.isArray(spec.triggers) ? spec.triggers : [];
  const reserved = finish.map(({ id }) => id);
  const { triggers, conflicts, series } = stagingOf(stage, listed, written, reserved);
  const autopilot = { ...emptyScript().autopilot, ...spec.rider?.autopilot };
  // With a fault the file is refused, and some of what the checks need may be missing.
  if (setting.faults.length === 0) {
    warnOfConflicts(stage, conflicts, autopilot, spec.duration);
    warnOfWalks(stage, spec.actors ?? []);
    warnOfRidersWalk(stage);
  }
  const { pathActors, streams } = stage.cast;
  const tasks = tasksOf(spec, setting.faults);
  const script = { triggers: [...finish, ...triggers], conflicts, parked, pathActors, streams, autopilot, tasks };
  return { script: { ...script, media: {} }, series };
}

function assemble(
  request: LoadRequest,
  spec: ScenarioSpec,
  written: WrittenConflicts,
  ground: Ground,
  warnings: Warnings,
  faults: Fault[],
): Omit<Scenario, "origin" | "parameters" | "warnings"> & { script: Script } {
  const { demand, seed } = ground;
  const { shareNetwork = (built) => built } = request;
  const network = shareNetwork(ground.map.network);
  const map = { ...ground.map, network };
  const warmUp = (request.warmUp === "auto" ? undefined : request.warmUp) ?? spec.warmUp;
  const begin = ground.begin + (warmUp ?? 0);
  const end = request.end ?? (spec.duration === undefined ? ground.end : begin + spec.duration);
  if (warmUp) delayTimes(spec, ground.begin, warmUp);
  if (warmUp && end !== undefined && end <= begin)
    faults.push({ path: ["warmUp"], message: `leaves no time to ride before the end at ${end} s` });
  const isTown = Boolean(ground.scenery?.extract);
  const setting = { map, demand, seed, begin, faults, warnings, isTown, router: new Router(network) };
  addTraffic(setting, spec.traffic ?? {});
  const paths = (spec.actors ?? []).map(({ path = [] }) => path.flatMap(([x, y]) => [x, y, 0]));
  const scenery = buildScenery(spec.scenery, map, seed, faults, ground.scenery, paths, ground.ownModels);
  const equipment =
    EQUIPMENT[request.vehicle ?? spec.rider?.vehicle ?? (spec.links?.bicycle ? "bicycleInterface" : DEFAULT_VEHICLE)];
  if (KINDS[equipment.vehicle].isOnFoot && spec.rider?.vehicle !== equipment.vehicle)
    dropWheeledSpeeds(spec.rider, warnings);
  const { rider, finish } = riderOf(setting, spec.rider ?? {}, {
    name: request.egoName ?? spec.rider?.name ?? DEFAULTS.riderName,
    ...equipment,
    bicycle: KINDS[equipment.vehicle].ridden.bicycle,
    start: findRiderStart({ network, scenery, demand }, equipment.vehicle),
    route: [],
  });
  const staged = scriptFrom(setting, spec, rider, finish, written, warnings);
  warnOfObjects(network, scenery.objects, demand, warnings);
  const turnSigns =
    spec.rider?.signs === false ? [] : rider.walk ? walkSigns(rider.walk, network) : routeSigns(network, rider.route);
  return {
    name: spec.name ?? basename(request.entry).replace(/(\.scenario)?\.\w+$/i, ""),
    description: spec.description,
    seed,
    begin,
    end,
    warmUp,
    trafficStep: request.trafficStep ?? DEFAULTS.trafficStep,
    network: warmUp ? shareNetwork(delayLights(network, warmUp)) : network,
    isSideAssumed: ground.isSideAssumed,
    scenery: { ...scenery, signs: [...scenery.signs, ...turnSigns] },
    ...streetsOf(setting, spec.sections ?? []),
    demand,
    rider,
    ...staged,
    robots: robotsOf(setting, spec.robots ?? [], rider, request.pluginTypes),
    timeOfDay: hoursOf(spec.timeOfDay),
    weather: spec.weather,
    passingClearance: spec.traffic?.passingClearance ?? DEFAULTS.passingClearance,
    links: linksOf(spec.links),
    control: ground.control,
    expandedOptions: ground.expandedOptions,
  };
}

/** Faults come in two rounds: all of those in keys and values, then all that show while the scene is built. */
export async function loadScenarioFile(request: LoadRequest): Promise<Omit<Scenario, "origin">> {
  const file = await readDataFile(request.files, request.entry);
  const { spec, parameters, series } = readSpec(file, request.parameters ?? {});
  const warnings = new Warnings();
  warnOfDecimalCommas(file, warnings);
  const faults: Fault[] = [];
  const ground = await groundOf(request, spec, warnings, faults);
  if (!ground) file.refuse(faults);
  const written = { specs: spec.conflicts ?? [], combinations: series, order: request.seriesOrder };
  const ownModels = await readOwnModels(request, spec.scenery, warnings, faults);
  const scenario = assemble(request, spec, written, { ...(ground as Ground), ownModels }, warnings, faults);
  scenario.script.media = await readCueMedia(request, spec, warnings, faults);
  const vceFile = typeof spec.triggers === "string" && (await fileBeside(request, spec.triggers, ["triggers"], faults));
  file.refuse(faults);
  if (vceFile) scenario.script.triggers.push(...(await loadVceTriggers(request.files, vceFile, scenario, warnings)));
  return { ...scenario, parameters, warnings: warnings.list() };
}
