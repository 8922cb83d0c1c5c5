import { query } from "bitecs";
import { Signal } from "../../components/road-user.ts";
import { clamp } from "../../src/geometry/scalar.ts";
import { isAtStop } from "../../src/view/users/stops.ts";
import { countSeen, defineRenderSystem } from "../../src/view/world.ts";

/** Seconds from shut to wide open. */
const SWING_TIME = 0.4;

/** Moves each door towards what its vehicle signals. Buses and trams also open theirs at a stop. */
export const doors = defineRenderSystem(
  "doors",
  (world) => {
    const { Doors, Lamps } = world.components;
    const { elapsed, jumped } = world.feed.playback;
    const step = jumped ? 1 : elapsed / SWING_TIME;
    const kerbDoor = world.scene.network.leftHand ? Signal.leftDoor : Signal.rightDoor;
    for (const entity of query(world, [Doors])) {
      const signals = Lamps.signals[entity] | (isAtStop(world, entity) ? kerbDoor : 0);
      Doors.left[entity] = clamp(Doors.left[entity] + (signals & Signal.leftDoor ? step : -step), 0, 1);
      Doors.right[entity] = clamp(Doors.right[entity] + (signals & Signal.rightDoor ? step : -step), 0, 1);
    }
  },
  { entities: countSeen },
);
