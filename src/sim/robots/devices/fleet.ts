import { addComponent } from "bitecs";
import { WaypointStatus } from "../../../../components/robot.ts";
import { attach, defineResource, type Entity, spawn } from "../../../base/ecs/world.ts";
import { InputError } from "../../../base/files/input-error.ts";
import { randomStream } from "../../../base/random.ts";
import { TICKS_PER_SECOND } from "../../../base/time.ts";
import type { DeviceSetup, RobotSetup } from "../../../model/scenario/robots.ts";
import { spawnRidden } from "../../bicycle/spawn.ts";
import { riderOf } from "../../world/road-users.ts";
import { runWarnings } from "../../world/run-warnings.ts";
import { type World, wantTickPoses } from "../../world/world.ts";
import { devicePose } from "./frame.ts";
import { measureRates, rememberPose } from "./motion-sensors.ts";
import type { Data, Device } from "./parts.ts";
import { registry } from "./registry.ts";
import { describeFailure } from "./service.ts";

/** The robots that this world simulates, and their sensors and actuators. */
export const fleet = defineResource((_: World) => ({
  /** This simulation's name in a run of several. The host sets it before the world starts. */
  node: undefined as string | undefined,
  robots: new Map<string, { entity: Entity; setup: RobotSetup }>(),
  devices: new Map<Entity, Device>(),
  /** This tick's readings of sensors that have streams, for the host to send. */
  outbox: [] as { setup: DeviceSetup; reading: Data }[],
}));

export function localRobots({ robots = [] }: World["scenario"], node: string | undefined): RobotSetup[] {
  return robots.filter((robot) => node === undefined || robot.node === undefined || robot.node === node);
}

export function deviceNamed(world: World, name: string): Device | undefined {
  return [...fleet(world).devices.values()].find(({ setup }) => setup.name === name);
}

export function typeNamed<Type>(types: Map<string, Type>, name: string): Type {
  const type = types.get(name);
  if (!type) throw new InputError(`the type "${name}" needs its plugin: give it with --plugin`);
  return type;
}

function mountDevice(world: World, robot: Entity, setup: DeviceSetup): Device {
  const { Device, Mount, Sensor, Actuator } = world.components;
  const types = registry(world);
  const stream = (purpose: string): (() => number) => randomStream(world.scenario.seed, `${setup.name} ${purpose}`);
  const entity = spawn(world);
  attach(world, entity, Device, { robot, period: TICKS_PER_SECOND / setup.frequency, dueTick: 0, active: 1 });
  attach(world, entity, Mount, setup.mount);
  addComponent(world, entity, setup.kind === "sensor" ? Sensor : Actuator);
  const type = setup.kind === "sensor" ? typeNamed(types.sensor, setup.type) : typeNamed(types.actuator, setup.type);
  const modifiers = setup.modifiers.map(({ type: name, properties }, at) => {
    const modifier = typeNamed(types.modifier, name);
    return modifier.create(world, modifier.properties.parse(properties), stream(`modifier ${at}`), setup.kind);
  });
  const properties = type.properties.parse(setup.properties);
  const origin = devicePose(world, entity);
  return { entity, robot, setup, origin, random: stream("own"), modifiers, properties };
}

export function spawnRobots(world: World): void {
  const { Robot, Twist, Waypoint, SteerForce } = world.components;
  const { node, robots, devices } = fleet(world);
  for (const setup of localRobots(world.scenario, node)) {
    const entity = (setup.isRider ? riderOf(world) : undefined) ?? spawnRidden(world, setup);
    addComponent(world, entity, Robot);
    Robot.name[entity] = setup.name;
    rememberPose(world, entity);
    measureRates(world, entity, 1);
    attach(world, entity, Twist, { v: 0, w: 0 });
    attach(world, entity, Waypoint, { x: 0, y: 0, tolerance: Infinity, speed: 0, status: WaypointStatus.Arrived });
    attach(world, entity, SteerForce, { steer: 0, thrust: 0, brake: 0 });
    robots.set(setup.name, { entity, setup });
    for (const device of setup.devices.map((each) => mountDevice(world, entity, each)))
      devices.set(device.entity, device);
    wantTickPoses(world);
  }
}

/** Whether a device runs in this tick. Asking uses its turn up. */
export function takeTurn({ components: { Device }, tick }: World, device: Entity): boolean {
  if (tick < Device.dueTick[device] - 1e-9) return false;
  Device.dueTick[device] += Device.period[device];
  return Device.active[device] === 1;
}

function modified({ modifiers }: Device, data: Data): Data {
  return modifiers.reduce((current, modify) => modify(current), data);
}

export function sense(world: World, sensor: Device): Data {
  const data = typeNamed(registry(world).sensor, sensor.setup.type).read(world, sensor);
  sensor.reading = modified(sensor, { timestamp: world.time, ...data });
  return sensor.reading;
}

export function act(world: World, actuator: Device, command: Data): void {
  typeNamed(registry(world).actuator, actuator.setup.type).obey(world, actuator, modified(actuator, command));
}

/** Obeys the newest command from an actuator's streams, if one is waiting. */
export function actOnStream(world: World, actuator: Device): void {
  const { command } = actuator;
  if (!command) return;
  actuator.command = undefined;
  try {
    act(world, actuator, command);
  } catch (error) {
    runWarnings(world).add(`${actuator.setup.name} ignored a command: ${describeFailure(error)}`);
  }
}
