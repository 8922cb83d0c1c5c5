import * as z from "zod";
import { InputError } from "../../../base/files/input-error.ts";
import type { PartType } from "../../../model/robots/part-types.ts";
import type { DeviceSetup } from "../../../model/scenario/robots.ts";
import type { World } from "../../world/world.ts";
import { actOnStream, sense, typeNamed } from "../devices/fleet.ts";
import { mountOf, rotationOf } from "../devices/frame.ts";
import type { Device } from "../devices/parts.ts";
import { registry } from "../devices/registry.ts";
import { type Service, type Services, service } from "../devices/service.ts";
import type { Directory } from "./component.ts";

function pythonType(value: unknown): string {
  return { number: "float", boolean: "bool", string: "string" }[typeof value as string] ?? "object";
}

function propertyServices(world: World, device: Device, type: PartType): Services {
  return {
    // MORSE's form: the value, its type, a description and its name again.
    get_properties: service({}, () => ({
      properties: Object.fromEntries(
        Object.entries(device.properties).map(([name, value]) => [name, [value, pythonType(value), "", name]]),
      ),
    })),
    set_property: service({ name: z.string(), value: z.json() }, ({ name, value }) => {
      const known = Object.keys(device.properties);
      if (!known.includes(name))
        throw new Error(`there is no property "${name}"; it has ${known.join(", ") || "none"}`);
      const properties = type.properties.parse({ ...device.properties, [name]: value });
      const objection = type.objection?.(world.scenario.network, properties);
      if (objection) throw new Error(`that ${objection}`);
      device.properties = properties;
    }),
    get_configurations: service({}, () => {
      const mount = mountOf(world, device.entity);
      const placement = { rotation: rotationOf(mount), translation: [mount.x, mount.y, mount.z] };
      return { configurations: { ...device.properties, object_to_robot: placement } };
    }),
  };
}

function ownServices(world: World, device: Device): Services {
  const types = registry(world);
  if (device.setup.kind === "actuator") {
    const type = typeNamed(types.actuator, device.setup.type);
    const whileActive =
      (run: Service): Service =>
      (args, call) => {
        if (!world.components.Device.active[device.entity]) throw new Error(`${device.setup.name} is deactivated`);
        // A command that came first must not undo the call.
        actOnStream(world, device);
        return run(args, call);
      };
    const own = Object.entries(type.services(world, device)).map(([name, run]) => [name, whileActive(run)]);
    return { ...Object.fromEntries(own), ...propertyServices(world, device, type) };
  }
  return {
    get_local_data: service({}, () => device.reading ?? sense(world, device)),
    ...propertyServices(world, device, typeNamed(types.sensor, device.setup.type)),
  };
}

function overlayServices(
  world: World,
  device: Device,
  overlay: DeviceSetup["overlays"][number],
  wrapped: Services,
): Services {
  const type = typeNamed(registry(world).overlay, overlay.type);
  const properties = type.properties.parse(overlay.properties);
  const find = (name: string): Service => {
    if (Object.hasOwn(wrapped, name)) return wrapped[name];
    const offered = Object.keys(wrapped).join(", ");
    throw new InputError(`an overlay of ${device.setup.name} calls "${name}", but it offers ${offered}`);
  };
  type.needs(properties).forEach(find);
  const forwarding = Object.entries(type.create(properties)).map(([name, forward]): [string, Service] => [
    name,
    (args, call) => {
      const [target, ...forwarded] = forward(...args);
      return find(target)(forwarded, call);
    },
  ]);
  return Object.fromEntries(forwarding);
}

/** A sensor or actuator, and each of its overlays that has a name of its own. */
export function deviceComponents(world: World, device: Device): Directory {
  const wrapped = ownServices(world, device);
  const own = { type: device.setup.type, services: wrapped, device };
  const components: Directory = new Map([[device.setup.name, own]]);
  for (const overlay of device.setup.overlays) {
    const services = overlayServices(world, device, overlay, wrapped);
    if (overlay.name) components.set(overlay.name, { type: overlay.type, services, device });
    else own.services = { ...own.services, ...services };
  }
  return components;
}
