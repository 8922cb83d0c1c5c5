import { defineResource } from "../../ecs/world.ts";
import type { World } from "../../simulation/world.ts";
import { fleet } from "../fleet.ts";
import type { Device } from "../parts.ts";
import { deviceComponents } from "./device-services.ts";
import { communicationServices, objectServices } from "./object-services.ts";
import type { Services } from "./service.ts";
import { simulationServices } from "./simulation-services.ts";
import { timeServices } from "./time-services.ts";
import { worldServices } from "./world-services.ts";

/** Whatever a request line can name. */
export interface ServiceComponent {
  type: string;
  services: Services;
  /** The sensor or actuator that it is, or that it wraps. */
  device?: Device;
}

export type Directory = Map<string, ServiceComponent>;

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
