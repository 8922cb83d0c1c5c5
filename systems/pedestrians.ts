import { query } from "bitecs";
import { TICK_SECONDS } from "../src/simulation/time.ts";
import { defineSystem, trafficPeriod, type World } from "../src/simulation/world.ts";
import {
  advanceWalker,
  collectFinished,
  decisionPeriod,
  hasWalkers,
  isWatched,
  poseWalker,
} from "../src/walkers/crowd.ts";
import { decide } from "../src/walkers/decide.ts";
import { finishedWalks } from "../src/walkers/departures.ts";
import { journeys, startJourneys, walkersLeft } from "../src/walkers/journeys.ts";
import { surveyRoadUsers } from "../src/walkers/surroundings.ts";

function takeSteps(world: World, seconds: number): void {
  const { Walker } = world.components;
  for (const walker of query(world, [Walker])) advanceWalker(world, walker, seconds);
  surveyRoadUsers(world);
  if (world.tick % trafficPeriod(world) === 0) {
    collectFinished(world);
    startJourneys(world);
  }
  for (const walker of query(world, [Walker])) {
    const journey = journeys(world).get(walker);
    if (journey) decide(world, walker, journey, seconds);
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
    for (const walker of query(world, [world.components.Walker])) poseWalker(world, walker, sinceDecision);
  },
  {
    // Walkers see vehicles by their poses.
    start: ({ settings, scenario }) => {
      if (settings.builtInTraffic && hasWalkers(scenario.demand)) settings.posesWanted = true;
    },
    period: (world) => Math.min(decisionPeriod(world), world.settings.posesWanted ? 1 : Infinity),
    entities: (world) => journeys(world).size,
  },
);
