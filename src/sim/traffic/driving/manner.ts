import { Trait } from "../../../../components/traffic.ts";
import { attach, type Entity, type Values } from "../../../base/ecs/world.ts";
import { lerp } from "../../../base/geometry/scalar.ts";
import { type Random, randomStream } from "../../../base/random.ts";
import type { Departure, Habit, VehicleType } from "../../../model/demand/demand.ts";
import { drawValue } from "../../../model/demand/distribution.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import { dawdlingOf } from "../following/dawdling.ts";
import { USUAL_ACCEPTED_GAP } from "../following/kinematics.ts";
import { KERB_GAP } from "../map/sweeps.ts";
import { isNarrow, LEAST_SIDE_GAP } from "../position/clearance.ts";
import type { Traffic } from "../state/traffic.ts";

type MannerValues = Values<Traffic["Manner"]>;

/** m/s across the road: as usual, and the least with which a pass or a lane change ends where it was planned to. */
const LATERAL_SPEED = { usual: 1.5, least: 0.5 };
/** SUMO's defaults, in metres and m/s. */
const SUBLANE = { minGapLat: 0.6, maxSpeedLat: 1 };
/** Metres that one on sublanes makes do with where the lane has no room for `minGapLat`. */
const SQUEEZE = 0.18;
/** How much of the clearance a wobble of the one who is passed may take before the driver brakes: metres, and a share. */
const TOLERANCE = { metres: 0.3, share: 0.4 };

function usualManner(traffic: Traffic, vehicle: Entity): MannerValues {
  const owed = isNarrow(traffic, vehicle) ? 0 : traffic.world.scenario.passingClearance;
  const clearance = Math.max(LEAST_SIDE_GAP, owed);
  return {
    traits: 0,
    clearance,
    leastClearance: clearance,
    squeeze: Infinity,
    acceptedGap: USUAL_ACCEPTED_GAP,
    lateralSpeed: LATERAL_SPEED.usual,
    side: -traffic.Driver.cyclist[vehicle],
    line: traffic.Driver.cyclist[vehicle] ? KERB_GAP : 0,
    wander: 0,
    shortfall: 0,
    idmDelta: 0,
    whim: 0,
  };
}

function takeSublanes(traffic: Traffic, manner: MannerValues, { sublane }: VehicleType, random: Random): void {
  const { inward } = traffic.tracks;
  const alignment = sublane?.latAlignment;
  manner.traits |= Trait.sublanes | Trait.ownClearance | Trait.ownLine;
  manner.clearance = Math.max(SQUEEZE, sublane?.minGapLat ?? SUBLANE.minGapLat);
  manner.leastClearance = LEAST_SIDE_GAP;
  manner.squeeze = SQUEEZE;
  manner.lateralSpeed = Math.max(LATERAL_SPEED.least, sublane?.maxSpeedLat ?? SUBLANE.maxSpeedLat);
  manner.line = typeof alignment === "number" ? alignment * inward : 0;
  if (alignment === "arbitrary") manner.side = lerp(-1, 1, random());
  // As in SUMO, left and right change places where traffic keeps left.
  else if (alignment !== undefined) manner.side = Number(alignment === "left") - Number(alignment === "right");
}

function takeHabits(traffic: Traffic, vehicle: Entity, manner: MannerValues, type: VehicleType, random: Random): void {
  const { Driver } = traffic;
  const drawn = (habit: Habit): number | undefined => {
    const distribution = type.habits?.[habit];
    return distribution && drawValue(distribution, random);
  };
  Driver.accel[vehicle] = drawn("accel") ?? Driver.accel[vehicle];
  Driver.tau[vehicle] = drawn("tau") ?? Driver.tau[vehicle];
  manner.acceptedGap = drawn("acceptedGap") ?? manner.acceptedGap;
  manner.wander = drawn("wander") ?? 0;
  const [line, clearance] = [drawn("line"), drawn("passingClearance")];
  if (line !== undefined && !(manner.traits & Trait.sublanes)) {
    manner.traits |= Trait.ownLine;
    manner.line = line;
  }
  if (clearance === undefined) return;
  manner.traits |= Trait.ownClearance;
  manner.clearance = Math.max(SQUEEZE, clearance);
  manner.squeeze = Infinity;
  const tolerance = Math.min(TOLERANCE.metres, TOLERANCE.share * manner.clearance);
  manner.leastClearance = Math.max(LEAST_SIDE_GAP, manner.clearance - tolerance);
}

function takeFollowing(traffic: Traffic, vehicle: Entity, manner: MannerValues, type: VehicleType): void {
  const { Driver } = traffic;
  const own = { ...type, accel: Driver.accel[vehicle], tau: Driver.tau[vehicle] };
  const { accel, tau, shortfall } = dawdlingOf(own, traffic.step);
  Driver.accel[vehicle] = accel;
  Driver.tau[vehicle] = tau;
  manner.shortfall = shortfall;
  manner.idmDelta = type.idmDelta ?? 0;
  manner.traits |= (type.dawdling ? Trait.dawdles : 0) | (type.idmDelta ? Trait.idm : 0);
}

/**
 * Gives a vehicle that has its `Driver` what sets it apart from others of its type. The draws go by its name, so that a
 * person is the same whoever has departed before. One that a scenario scripts has nothing of the kind.
 */
export function attachManner(traffic: Traffic, vehicle: Entity, { name, type, isScripted }: Departure): void {
  const { scenario } = traffic.world;
  const manner = usualManner(traffic, vehicle);
  const hasSublanes = Boolean(scenario.demand.sublaneWidth) && !KINDS[type.shape].isOnRails;
  if (!isScripted && (hasSublanes || type.habits || type.dawdling || type.idmDelta)) {
    const random = randomStream(scenario.seed, `manner of ${name}`);
    manner.whim = random();
    if (hasSublanes) takeSublanes(traffic, manner, type, random);
    if (type.habits) takeHabits(traffic, vehicle, manner, type, random);
    takeFollowing(traffic, vehicle, manner, type);
  }
  attach(traffic.world, vehicle, traffic.Manner, manner);
}
