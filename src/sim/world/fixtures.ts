import { Rule } from "../../../components/crossing.ts";
import { Phase, Stimulus } from "../../../components/script.ts";
import type { simulationSchemas } from "../../../components/simulation.ts";
import { attach, type EcsWorld, type Entity, spawn } from "../../base/ecs/world.ts";
import { type Junction, type JunctionIndex, type Network, NONE } from "../../model/network/network.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";

// Crossings and staged conflicts last for the whole run. They are a world's first entities, so that each is found without
// a table and loops over road users can begin after them.

/** By SUMO's letter for a link's right of way. The first that any link of a junction has decides. */
const RULES = Object.entries({
  Z: Rule.zipper,
  w: Rule.allWayStop,
  s: Rule.stopSign,
  "=": Rule.rightBeforeLeft,
  m: Rule.priority,
});

function ruleOf(network: Network, junction: Junction): Rule {
  const links = junction.links.map((link) => network.links[link]);
  if (links.some(({ light }) => light !== NONE)) return Rule.lights;
  return RULES.find(([letter]) => links.some(({ state }) => state === letter))?.[1] ?? Rule.free;
}

/** bitECS counts from 1. */
export function crossingAt(junction: JunctionIndex): Entity {
  return junction + 1;
}

export function fixtureCount({ network, script }: Scenario): number {
  return network.junctions.length + (script?.conflicts.length ?? 0);
}

export function spawnFixtures(world: EcsWorld<typeof simulationSchemas>, { network, script }: Scenario): void {
  const { Crossing, Staging } = world.components;
  for (const [index, junction] of network.junctions.entries()) {
    const rule = ruleOf(network, junction);
    attach(world, spawn(world), Crossing, { junction: index, rule, light: NONE, lastTicket: 0, booked: 0 });
  }
  for (const conflict of script?.conflicts.keys() ?? []) {
    attach(world, spawn(world), Staging, {
      conflict,
      phase: Phase.timing,
      dueAt: 0,
      speed: 0,
      stimulus: Stimulus.notYet,
      heldUpFor: 0,
    });
  }
}
