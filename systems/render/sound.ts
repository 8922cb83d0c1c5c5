import { query } from "bitecs";
import { Vector3 } from "three";
import { IDLE } from "../../src/base/ecs/system.ts";
import { defineResource, type Entity } from "../../src/base/ecs/world.ts";
import { clamp } from "../../src/base/geometry/scalar.ts";
import { KINDS, kindOf } from "../../src/model/vehicles/kinds.ts";
import { sightOf } from "../../src/view/camera/camera.ts";
import { isRidersCollision } from "../../src/view/hud/notice.ts";
import { mayBegin } from "../../src/view/opening/opening.ts";
import { loudness, vehicleSound } from "../../src/view/sound/acoustics.ts";
import { type HeardVehicle, Soundscape, VOICES } from "../../src/view/sound/soundscape.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

/** Metres. */
const EARSHOT = 150;
/** Real seconds between two settings of the voices, which glide from one to the next. */
const UPDATE_PERIOD = 0.03;

const soundOf = defineResource((_: ViewWorld): { scape?: Soundscape; updatedAt: number } => ({
  updatedAt: 0,
}));

/** Parked vehicles, which have never moved, are silent. */
function loudestVehicles(world: ViewWorld, ear: Vector3): Entity[] {
  const { Seen, Pose, Motion, Travel } = world.components;
  const audible: { entity: Entity; level: number }[] = [];
  for (const entity of query(world, [Seen])) {
    const dx = Pose.x[entity] - ear.x;
    const dy = Pose.y[entity] - ear.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > EARSHOT || !Travel.hasMoved[entity] || kindOf(Seen.shape[entity]).isOnFoot) continue;
    audible.push({ entity, level: loudness(Seen.shape[entity], Motion.speed[entity], distance) });
  }
  return audible
    .sort((a, b) => b.level - a.level)
    .slice(0, VOICES)
    .map(({ entity }) => entity);
}

function velocityOf({ components: { Pose, Motion } }: ViewWorld, entity: Entity | undefined): Vector3 {
  if (entity === undefined) return new Vector3();
  return new Vector3(Math.cos(Pose.heading[entity]), Math.sin(Pose.heading[entity])).multiplyScalar(
    Motion.speed[entity],
  );
}

function hear(world: ViewWorld, entity: Entity, ear: Vector3, rider: Entity | undefined): HeardVehicle {
  const { Seen, Pose, Motion, Body } = world.components;
  const { camera, origin } = world.stage;
  const forward = new Vector3(Math.cos(Pose.heading[entity]), Math.sin(Pose.heading[entity]));
  const source = new Vector3(Pose.x[entity], Pose.y[entity], Pose.z[entity] + 0.4);
  // A long vehicle sounds from its nearest part.
  source.addScaledVector(forward, clamp(ear.clone().sub(source).dot(forward), -Body.length[entity], 0));
  const approach = velocityOf(world, entity).sub(velocityOf(world, rider)).dot(ear.clone().sub(source).normalize());
  const sound = vehicleSound(Seen.shape[entity], Motion.speed[entity], Motion.acceleration[entity], approach);
  if (entity === rider) sound.tyreLevel *= 0.3;
  const place = source.sub(new Vector3(origin.x, origin.y)).applyMatrix4(camera.matrixWorldInverse);
  return { serial: Seen.serial[entity], sound, place };
}

function soundEvents({ feed, scene }: ViewWorld, scape: Soundscape): void {
  const { events } = feed;
  const warning = events.findLast(({ type }) => type === "warning");
  if (warning) scape.signal("warning", 0.4 + 0.6 * clamp(warning.value ?? 1, 0, 1));
  const { warningSound } = KINDS[scene.vehicle].ridden;
  if (warningSound && events.some(({ type }) => type === "bell")) scape.signal(warningSound);
  if (events.some((event) => isRidersCollision(event, scene.riderName))) scape.signal("collision");
}

/** Keeps the loudest vehicles audible from where they are, with wind, freewheel, bell and warnings. */
export const sound = defineRenderSystem(
  "sound",
  (world) => {
    const { viewer, feed, scene, now } = world;
    const state = soundOf(world);
    if (mayBegin(world) && viewer.volume > 0) state.scape ??= new Soundscape(scene.weather?.rain);
    const { scape } = state;
    if (!scape) return;
    soundEvents(world, scape);
    if (now - state.updatedAt < UPDATE_PERIOD) return;
    state.updatedAt = now;
    if (!scape.isPlaying) return;
    const rider = seenRider(world);
    const { eye } = sightOf(world);
    const { isEnclosed, physics, bicycle } = KINDS[scene.vehicle].ridden;
    const hasFreewheel = physics === "bicycle" && bicycle.motor?.isPedalled !== false;
    const speed = isEnclosed || viewer.camera === "free" ? 0 : velocityOf(world, rider).length();
    const coasts = hasFreewheel && scene.input !== "realBicycle" && (feed.playback.newest?.power ?? 0) < 0.05;
    scape.setVolume(viewer.volume, feed.paused);
    scape.setRide(speed, coasts ? speed : 0);
    scape.setVehicles(loudestVehicles(world, eye).map((entity) => hear(world, entity, eye, rider)));
  },
  {
    period: ({ viewer }) => (viewer.sideYaw === undefined ? 1 : IDLE),
    finish: (world) => soundOf(world).scape?.close(),
  },
);
