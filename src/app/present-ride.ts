import { riderInbox } from "../bicycle/rider-inbox.ts";
import { Profiler } from "../ecs/profiler.ts";
import { cameraRequest, frameOutbox } from "../frames/capture.ts";
import { captureDebugState } from "../frames/debug-state.ts";
import type { Scene, ViewMessage } from "../frames/messages.ts";
import type { World } from "../simulation/world.ts";
import type { Audience } from "./audience.ts";
import type { HostClock } from "./pacer.ts";
import type { Ride } from "./ride.ts";

const STATUS_TICKS = 10;
const DEBUG_TICKS = 20;
const PROFILE_TICKS = 100;

/** Shows a ride to an audience and lets it steer, until the ride finishes. */
export function presentRide(ride: Ride, scene: Scene, audience: Audience, clock: HostClock): void {
  let debugging = false;
  let profiler: Profiler | undefined;
  let sentStatuses = "{}";

  const publishStatuses = (world: World): void => {
    const statuses = Object.fromEntries(world.statuses);
    const text = JSON.stringify(statuses);
    if (text !== sentStatuses) audience.send({ type: "statuses", statuses });
    sentStatuses = text;
  };

  const publish = (world: World): void => {
    const outbox = frameOutbox(world);
    if (outbox.frame) audience.send(outbox.frame);
    outbox.frame = undefined;
    if (world.events.length > 0) audience.send({ type: "events", events: [...world.events] });
    const camera = cameraRequest(world);
    if (camera.isNew) audience.send({ type: "camera", position: camera.position, farClip: camera.farClip });
    camera.isNew = false;
    if (world.tick % STATUS_TICKS === 0) publishStatuses(world);
    if (debugging && world.tick % DEBUG_TICKS === 0) audience.send({ type: "debug", debug: captureDebugState(world) });
    if (profiler && world.tick % PROFILE_TICKS === 0) {
      audience.send({ type: "profile", systems: profiler.report(ride.schedule, world) });
      profiler.clear();
    }
  };

  const obey = (message: ViewMessage): void => {
    const inbox = riderInbox(ride.world);
    switch (message.type) {
      case "controls":
        Object.assign(inbox, { power: message.power, brake: message.brake, steer: message.steer });
        break;
      case "bell":
        inbox.bell = true;
        break;
      case "reset-rider":
        inbox.reset = true;
        break;
      case "pause":
        setPaused(ride, audience, message.paused);
        break;
      case "focus":
        ride.world.focus = message.place;
        break;
      case "debug":
        debugging = message.on;
        if (debugging && ride.hasTicked) audience.send({ type: "debug", debug: captureDebugState(ride.world) });
        break;
      case "profile":
        profiler = message.on ? new Profiler(clock.nowMs) : undefined;
        ride.stopwatch = profiler;
        break;
    }
  };

  const hasPerson = !ride.world.settings.autopilot && !ride.scenario.robots?.some(({ isRider }) => isRider);
  audience.send({ type: "scene", scene: { ...scene, hasPerson }, warnings: ride.scenario.warnings });
  ride.afterTick(publish);
  ride.onFinish(audience.listen(obey));
}

export function setPaused(ride: Ride, audience: Audience, paused: boolean): void {
  ride.paused = paused;
  ride.wake();
  audience.send({ type: "paused", paused });
}

/**
 * Holds a ride after its first frame until a view has drawn it, so that nobody misses the start. The first tick, which is
 * long, also waits for a view to join: it then runs while that builds its picture, not while it asks for the page.
 */
export function holdUntilShown(ride: Ride, audience: Audience): void {
  let shown = false;
  ride.holdWhile(() => !shown && (ride.hasTicked || audience.size === 0));
  ride.onFinish(
    audience.listen(({ type }) => {
      if (type !== "shown") return;
      shown = true;
      ride.wake();
    }),
  );
}
