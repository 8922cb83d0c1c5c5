import { query } from "bitecs";
import { IDLE } from "../src/base/ecs/system.ts";
import { laneFinder } from "../src/model/network/lane-finder.ts";
import { stagesAnything } from "../src/model/scenario/script.ts";
import { realBicycle } from "../src/sim/bicycle/real-bicycle.ts";
import { forgetPartedContacts, resolveContacts } from "../src/sim/collisions/contacts.ts";
import { releaseCrashed } from "../src/sim/collisions/crashes.ts";
import { parkedContactsOf } from "../src/sim/collisions/parked-contacts.ts";
import { vicinityOf } from "../src/sim/collisions/vicinity.ts";
import { wallIndex } from "../src/sim/contact/walls.ts";
import { serviceDesk } from "../src/sim/robots/services/desk.ts";
import { decisionPeriod } from "../src/sim/walkers/crowd.ts";
import { activeMoversOf, riderOf, roadUsersOf } from "../src/sim/world/road-users.ts";
import { defineSystem, trafficPeriod, type World, wantTickPoses } from "../src/sim/world/world.ts";

/** Whether only the rider's own contacts and autopilot look at the traffic between its steps, so that its vicinity will do. */
function ridesAlone(world: World): boolean {
  const { autopilot, builtInTraffic } = world.settings;
  const isLinked = serviceDesk(world).isOpen || realBicycle(world).link !== undefined;
  return (
    autopilot && builtInTraffic && !stagesAnything(world) && !isLinked && decisionPeriod(world) === trafficPeriod(world)
  );
}

function start(world: World): void {
  const { settings } = world;
  if (settings.rider && !ridesAlone(world)) wantTickPoses(world);
  if (settings.rider && parkedContactsOf(world)) settings.posesWanted = true;
  if (query(world, [world.components.FreeMover]).length === 0) return;
  // The indexes take longer to build than a tick lasts.
  wallIndex(world);
  laneFinder(world.scenario.network);
}

/** Reports each contact of a free mover once, stops those who collide, and keeps those simulated here out of vehicles, buildings and objects. */
export const collisions = defineSystem(
  "collisions",
  (world, dt) => {
    const rider = riderOf(world);
    const parked = parkedContactsOf(world);
    const vicinity = rider === undefined || world.settings.tickPosesWanted ? undefined : vicinityOf(world);
    if (rider !== undefined) vicinity?.follow(rider);
    parked?.follow();
    const candidates = vicinity?.close ?? roadUsersOf(world);
    forgetPartedContacts(world);
    releaseCrashed(world);
    // Whoever comes first is the subject of a collision.
    if (rider !== undefined) resolveContacts(world, rider, candidates, dt);
    parked?.resolve(dt);
    for (const mover of activeMoversOf(world)) if (mover !== rider) resolveContacts(world, mover, candidates, dt);
  },
  {
    start,
    period: ({ settings }) => (settings.rider || settings.posesWanted ? 1 : IDLE),
    entities: (world) => query(world, [world.components.FreeMover]).length,
  },
);
