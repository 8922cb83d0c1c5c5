import { defineResource } from "../../base/ecs/world.ts";
import type { ViewWorld } from "../world.ts";
import { type Budget, Crowd } from "./crowd.ts";

export function crowdOnStage({ stage, surroundings, scene }: ViewWorld, budget?: Budget): Crowd {
  const { streetLights, network, weather } = scene;
  const setting = {
    quality: stage.quality,
    darkness: surroundings.darkness,
    streetLights,
    leftHand: network.leftHand,
    weather,
  };
  return new Crowd(stage.scene, setting, budget);
}

/** The road users of the main picture. */
export const crowdOf = defineResource((world: ViewWorld) => crowdOnStage(world));
