import { defineResource } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";
import { fleet } from "../devices/fleet.ts";
import type { Directory } from "./component.ts";
import { deviceComponents } from "./device-services.ts";
import { communicationServices, objectServices } from "./object-services.ts";
import { simulationServices } from "./simulation-services.ts";
import { timeServices } from "./time-services.ts";
import { worldServices } from "./world-services.ts";

export const directory = defineResource((world: World): Directory => {
  const components: Directory = new Map();
  const own = {
    simulation: { ...simulationServices(world, components), ...objectServices(world) },
    time: timeServices(world),
    communication: communicationServices(world),
    world: worldServices(world),
  };
  for (const [name, services] of Object.entries(own)) components.set(name, { type: name, services });
  for (const device of fleet(world).devices.values()) {
    for (const [name, component] of deviceComponents(world, device)) components.set(name, component);
  }
  return components;
});
