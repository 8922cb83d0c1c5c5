import * as z from "zod";
import { WaypointStatus } from "../../../../components/robot.ts";
import type { World } from "../../world/world.ts";
import { act, fleet } from "../devices/fleet.ts";
import type { Device } from "../devices/parts.ts";
import { LATER, type Services, service } from "../devices/service.ts";
import type { Directory } from "./component.ts";
import { hostOf, serviceDesk } from "./desk.ts";

const LOG_LEVELS = ["DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL"] as const;
/** What takes back an actuator's last command. */
const REST_COMMANDS: Record<string, Record<string, number>> = {
  v_omega: { v: 0, w: 0 },
  steer_force: { steer: 0, force: 0, brake: 0 },
};

function details(world: World, directory: Directory): object {
  const robots = [...fleet(world).robots].map(([name, { entity, setup }]) => {
    const components = [...directory]
      .filter(([, { device }]) => device?.robot === entity)
      .map(([component, { type, services, device }]) => {
        const streams = device?.setup.name === component ? device.setup.streams : [];
        const direction = device?.setup.kind === "sensor" ? "OUT" : "IN";
        const interfaces = streams.map((stream) => [stream.type, direction]);
        return [component, { type, services: Object.keys(services), stream_interfaces: interfaces }];
      });
    return {
      name,
      type: setup.vehicle,
      services: [],
      components: Object.fromEntries(components),
    };
  });
  return { environment: world.scenario.name, robots };
}

function deactivate(world: World, device: Device): void {
  const { Device, Waypoint } = world.components;
  const { type } = device.setup;
  Device.active[device.entity] = 0;
  if (Object.hasOwn(REST_COMMANDS, type)) act(world, device, REST_COMMANDS[type]);
  if (type === "waypoint" && Waypoint.status[device.robot] === WaypointStatus.Transit) {
    Waypoint.status[device.robot] = WaypointStatus.Stop;
    device.call?.settle("PREEMPTED", "the actuator was deactivated");
  }
}

/** The services of `simulation` that concern its parts and its lifecycle. */
export function simulationServices(world: World, directory: Directory): Services {
  const name = z.string();
  const ports = (): ReadonlyMap<string, number> => serviceDesk(world).host?.streamPorts ?? new Map();
  const deviceCalled = (component: string): Device => {
    const device = directory.get(component)?.device;
    if (!device) throw new Error(`there is no sensor or actuator "${component}"`);
    return device;
  };
  const byHost = (action: "reset" | "quit"): Services[string] =>
    service({}, (_, call) => {
      hostOf(world)[action](call);
      return LATER;
    });
  return {
    list_robots: service({}, () => [...fleet(world).robots.keys()]),
    details: service({}, () => details(world, directory)),
    list_streams: service({}, () => [...ports().keys()]),
    get_stream_port: service({ name }, ({ name }) => {
      if (!ports().has(name)) throw new Error(`there is no socket stream "${name}"`);
      return ports().get(name);
    }),
    get_all_stream_ports: service({}, () => Object.fromEntries(ports())),
    reset_objects: byHost("reset"),
    quit: byHost("quit"),
    terminate: byHost("quit"),
    activate: service({ name }, ({ name }) => {
      const device = deviceCalled(name);
      device.command = undefined;
      world.components.Device.active[device.entity] = 1;
    }),
    deactivate: service({ name }, ({ name }) => deactivate(world, deviceCalled(name))),
    set_log_level: service(
      { component: name, level: name.toUpperCase().pipe(z.enum(LOG_LEVELS)) },
      ({ component, level }) => {
        // Clients of MORSE name its Python loggers, such as "morse" or "morse.sensors.pose".
        const prefix = /^morse(\.|$)/.test(component) || component === "simulation" ? "" : component;
        const named = [...directory].filter(
          ([each]) => prefix === "" || each === prefix || each.startsWith(`${prefix}.`),
        );
        if (named.length === 0) throw new Error(`there is no component "${component}"`);
        for (const [each] of named)
          serviceDesk(world).logged[level === "DEBUG" || level === "INFO" ? "add" : "delete"](each);
      },
    ),
  };
}
