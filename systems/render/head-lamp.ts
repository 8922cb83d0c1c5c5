import { SpotLight } from "three";
import { IDLE } from "../../src/base/ecs/system.ts";
import { defineResource } from "../../src/base/ecs/world.ts";
import { KINDS } from "../../src/model/vehicles/kinds.ts";
import { besideSubject, subjectOf } from "../../src/view/camera/camera.ts";
import { LIGHTING_UP } from "../../src/view/users/sighting.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const lampOf = defineResource((world: ViewWorld) => {
  // Light that fades slower than a real one stands in for a lens that throws most of it far.
  const lamp = new SpotLight(0xfff1d6, 0, 60, 0.5, 1, 0.8);
  world.stage.scene.add(lamp, lamp.target);
  return lamp;
});

/** In the dark, keeps the rider's lamp shining on the road ahead. */
export const headLamp = defineRenderSystem(
  "head-lamp",
  (world) => {
    const lamp = lampOf(world);
    const subject = subjectOf(world);
    const { isEnclosed } = KINDS[subject.vehicle].ridden;
    lamp.intensity = seenRider(world) === undefined ? 0 : (isEnclosed ? 70 : 22) * world.surroundings.darkness;
    lamp.position.copy(besideSubject(subject, 0.05, 0, 1));
    lamp.target.position.copy(besideSubject(subject, isEnclosed ? 16 : 8, 0, 0));
  },
  {
    period: ({ surroundings, scene }) =>
      surroundings.darkness > LIGHTING_UP && !KINDS[scene.vehicle].isOnFoot ? 1 : IDLE,
  },
);
