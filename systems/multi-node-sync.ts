import { query } from "bitecs";
import { IDLE } from "../src/base/ecs/system.ts";
import { glideRemote, matchRemotes, nodeLink } from "../src/sim/robots/multi-node.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps the robots of other nodes in this world, gliding after the poses that the server reports. */
export const multiNodeSync = defineSystem(
  "multi-node-sync",
  (world, dt) => {
    const link = nodeLink(world);
    if (link.heard) matchRemotes(world, link.heard);
    link.heard = undefined;
    for (const remote of query(world, [world.components.Remote])) glideRemote(world, remote, dt);
  },
  {
    period: (world) => (nodeLink(world).isLinked ? 1 : IDLE),
    entities: (world) => nodeLink(world).remotes.size,
  },
);
