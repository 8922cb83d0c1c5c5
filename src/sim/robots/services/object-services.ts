import { addComponent, hasComponent, query, removeComponent } from "bitecs";
import * as z from "zod";
import type { Entity } from "../../../base/ecs/world.ts";
import type { RobotPose } from "../../../model/scenario/robots.ts";
import { cameraRequest } from "../../world/camera-request.ts";
import { riderPlace } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";
import { moveTo } from "../devices/actuators.ts";
import { halt } from "../devices/driving.ts";
import { fleet } from "../devices/fleet.ts";
import { devicePose, poseOf, quaternionOf } from "../devices/frame.ts";
import { inLineOfSight } from "../devices/obstacles.ts";
import { objectName } from "../devices/range-sensors.ts";
import { type Services, service, vector } from "../devices/service.ts";

const name = z.string();
/** Metres above the start, where the free camera is until it is moved. */
const EYE_HEIGHT = 1.6;

function objectCalled(world: World, wanted: string): Entity {
  const entity = fleet(world).robots.get(wanted)?.entity ?? world.roadUsersByName.get(wanted);
  if (entity === undefined) throw new Error(`there is no robot or road user "${wanted}"`);
  return entity;
}

/** Traffic keeps to its lanes, and other nodes move their own robots. */
function drivenHere(world: World, wanted: string): Entity {
  const entity = objectCalled(world, wanted);
  if (hasComponent(world, entity, world.components.Controls)) return entity;
  throw new Error(`"${wanted}" is moved by the traffic or from outside, not by this simulation's physics`);
}

function setTag(world: World, entity: Entity, tag: object, on: boolean): void {
  if (on) addComponent(world, entity, tag);
  else removeComponent(world, entity, tag);
}

function setDynamics(world: World, entity: Entity, on: boolean): void {
  const { Frozen } = world.components;
  // Also on release, since it may have been tilted further than it could balance.
  if (hasComponent(world, entity, Frozen) === on) halt(world, entity);
  setTag(world, entity, Frozen, !on);
}

function sceneObjects(world: World): object {
  const entry = (pose: RobotPose, children = {}): unknown[] => [children, [pose.x, pose.y, pose.z], quaternionOf(pose)];
  const devices = [...fleet(world).devices.values()];
  const objects = Array.from(query(world, [world.components.RoadUser]), (user) => {
    const carried = devices.filter(({ robot }) => robot === user);
    const children = Object.fromEntries(
      carried.map(({ entity, setup }) => [setup.name, entry(devicePose(world, entity))]),
    );
    return [objectName(world, user), entry(poseOf(world, user), children)];
  });
  return Object.fromEntries(objects);
}

/** The services of `simulation` that concern what is in the scene. */
export function objectServices(world: World): Services {
  const { Controls, Hidden, Parked } = world.components;
  const everyone = (on: boolean): Services[string] =>
    service({}, () => {
      for (const entity of Array.from(query(world, [Controls]))) setDynamics(world, entity, on);
      return on ? "Physics is resumed" : "Physics is suspended";
    });
  return {
    suspend_dynamics: everyone(false),
    restore_dynamics: everyone(true),
    get_scene_objects: service({}, () => sceneObjects(world)),
    set_object_position: service({ name, position: vector, orientation: vector.optional() }, (args) => {
      const found = objectCalled(world, args.name);
      const entity = hasComponent(world, found, Parked) ? found : drivenHere(world, args.name);
      const [x, y, z] = args.position;
      const [roll, pitch, yaw] = args.orientation ?? [];
      moveTo(world, entity, args.orientation ? { x, y, z, roll, pitch, yaw } : { x, y, z });
    }),
    set_object_visibility: service({ name, visible: z.boolean(), children: z.boolean().optional() }, (args) => {
      setTag(world, objectCalled(world, args.name), Hidden, !args.visible);
      return args.visible;
    }),
    set_object_dynamics: service({ name, on: z.boolean() }, (args) => {
      setDynamics(world, drivenHere(world, args.name), args.on);
      return args.on;
    }),
    get_camarafp_position: service({}, () => {
      const { x, y, z } = cameraRequest(world).position ?? {
        ...riderPlace(world),
        z: world.scenario.rider.start.z + EYE_HEIGHT,
      };
      return [x, y, z];
    }),
    set_camarafp_position: service({ position: vector }, ({ position }) => {
      const [x, y, z] = position;
      Object.assign(cameraRequest(world), { position: { x, y, z }, isNew: true });
      return position;
    }),
    set_camarafp_far_clip: service({ metres: z.number().min(1).max(1e5) }, ({ metres }) => {
      Object.assign(cameraRequest(world), { farClip: metres, isNew: true });
      return metres;
    }),
  };
}

export function communicationServices(world: World): Services {
  return {
    distance_and_view: service({ robot: name, other: name }, (args) => {
      const [one, other] = [objectCalled(world, args.robot), objectCalled(world, args.other)];
      const [from, to] = [poseOf(world, one), poseOf(world, other)];
      return [Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z), inLineOfSight(world, one, other)];
    }),
  };
}
