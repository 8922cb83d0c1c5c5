import { TICK_SECONDS } from "../src/base/time.ts";
import { poserOf } from "../src/sim/traffic/poses.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { advanceWalker, collectFinished, decisionPeriod, isWatched, poseWalker } from "../src/sim/walkers/crowd.ts";
import { walkOn } from "../src/sim/walkers/decide.ts";
import { finishedWalks } from "../src/sim/walkers/departures.ts";
import { journeys, planJourneys, startJourneys, walkersLeft } from "../src/sim/walkers/journeys.ts";
import { prepareSolids } from "../src/sim/walkers/solids.ts";
import { surveyRoadUsers, walkersOf } from "../src/sim/walkers/surroundings.ts";
import { prepareFootways } from "../src/sim/walkers/ways.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

function takeSteps(world: World, seconds: number): void {
  for (const walker of walkersOf(world)) advanceWalker(world, walker, seconds);
  const isTrafficStep = world.tick % trafficPeriod(world) === 0;
  // Walkers see vehicles by their poses, which nothing else may have asked for.
  if (isTrafficStep && !world.settings.posesWanted) poserOf(trafficOf(world)).poseAll();
  surveyRoadUsers(world);
  if (isTrafficStep) {
    collectFinished(world);
    planJourneys(world);
    startJourneys(world);
  }
  const plans = journeys(world);
  for (const walker of walkersOf(world)) {
    const journey = plans.get(walker);
    if (journey) walkOn(world, walker, journey, seconds);
  }
}

/** Keeps people walking their routes, clear of each other and of vehicles, with a true pose between decisions too. */
export const pedestrians = defineSystem(
  "pedestrians",
  (world) => {
    if (walkersLeft(world) + finishedWalks(world).length === 0) return;
    const period = decisionPeriod(world);
    const sinceDecision = (world.tick % period) * TICK_SECONDS;
    if (sinceDecision === 0) takeSteps(world, period * TICK_SECONDS);
    else if (!isWatched(world)) return;
    for (const walker of walkersOf(world)) poseWalker(world, walker, sinceDecision);
  },
  {
    // The first crowd is routed here, and the footways are mapped, so that no tick has to.
    start: (world) => {
      if (!world.settings.builtInTraffic) return;
      if (world.scenario.demand.persons.length > 0) {
        prepareFootways(world);
        prepareSolids(world);
      }
      planJourneys(world);
    },
    period: (world) => Math.min(decisionPeriod(world), world.settings.tickPosesWanted ? 1 : Infinity),
    entities: (world) => journeys(world).size,
  },
);
