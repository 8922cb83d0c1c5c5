import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { polylineLength, projectOnto } from "../../base/geometry/polyline.ts";
import { wayLeg } from "../../model/walks/legs.ts";
import { crossingAt } from "../../model/walks/walk.ts";
import { zebraIsBlocked } from "../traffic/zebras.ts";
import type { World } from "../world/world.ts";
import { claimAhead, isTurnToClaim, PATIENCE, rightAt } from "./kerb.ts";
import { footways } from "./ways.ts";

/** Metres before a crossing, and beside it, within which drivers take someone who faces it to be about to cross. */
const ASKING = { ahead: 2, beside: 0.5 };
/** Metres beyond the kerb from which someone is on the crossing. */
const STEPPED_OUT = 0.1;

const atKerb = defineResource((_: World) => ({ seconds: 0 }));

/** Drivers do not know where a rider on foot is going. They go by where that person is, and which way they face. */
export function claimByPose(world: World, person: Entity, dt: number): void {
  const { Pose } = world.components;
  const { network } = world.scenario;
  const [x, y, heading] = [Pose.x[person], Pose.y[person], Pose.heading[person]];
  const ahead = { x: x + ASKING.ahead * Math.cos(heading), y: y + ASKING.ahead * Math.sin(heading) };
  const found = crossingAt(network, { x, y }, heading, ASKING.beside) ?? crossingAt(network, ahead, heading, 0);
  const waiting = atKerb(world);
  const leg = found && wayLeg(footways(world), found.way);
  const along = leg ? projectOnto(leg.line, x, y).along : 0;
  waiting.seconds = leg && along < STEPPED_OUT ? waiting.seconds + dt : 0;
  if (!leg) return;
  const right = rightAt(world, leg);
  const mayGo = right === "priority" || (right === "gap" && waiting.seconds > PATIENCE);
  const isOnIt = along >= STEPPED_OUT && along < polylineLength(leg.line) - STEPPED_OUT;
  if (
    isOnIt ||
    (along < STEPPED_OUT && mayGo && !zebraIsBlocked(world, leg.lane) && isTurnToClaim(world, waiting.seconds))
  )
    claimAhead(world, leg, along);
}
