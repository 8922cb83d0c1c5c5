import { Profiler } from "../../base/ecs/profiler.ts";
import { frameOutbox } from "../../links/frames/capture.ts";
import { captureDebugState } from "../../links/frames/debug-state.ts";
import type { Scene, ViewConnection, ViewMessage } from "../../model/frames/messages.ts";
import { scriptOf } from "../../model/scenario/script.ts";
import { riderInbox } from "../../sim/bicycle/rider-inbox.ts";
import { cameraRequest } from "../../sim/world/camera-request.ts";
import type { World } from "../../sim/world/world.ts";
import type { Audience } from "./audience.ts";
import type { HostClock } from "./pacer.ts";
import type { Ride } from "./ride.ts";

const STATUS_TICKS = 10;
const DEBUG_TICKS = 20;
const PROFILE_TICKS = 100;

/** What a host does in place of simply obeying a view. */
export interface RideRules {
  pause?(paused: boolean): void;
  mayGoBack?(): boolean;
  startOver?(): void;
}

function backToStart(ride: Ride, { startOver }: RideRules): void {
  const { conflicts, triggers } = scriptOf(ride);
  const inbox = riderInbox(ride.world);
  // A script would play on around a rider who is no longer where it staged its conflict.
  if (conflicts.length + triggers.length === 0) inbox.reset = true;
  else if (startOver) startOver();
  else {
    ride.reset();
    // Keys that are still held are not sent again.
    Object.assign(riderInbox(ride.world), inbox);
  }
}

/** Shows a ride to an audience and lets it steer, until the ride finishes. */
export function presentRide(
  ride: Ride,
  scene: Scene,
  audience: Audience,
  clock: HostClock,
  rules: RideRules = {},
): void {
  let debugging = false;
  let profiler: Profiler | undefined;
  let sentStatuses = "{}";

  const publishStatuses = (world: World): void => {
    const statuses = Object.fromEntries(world.statuses);
    const text = JSON.stringify(statuses);
    if (text !== sentStatuses) audience.send({ type: "statuses", statuses });
    sentStatuses = text;
  };

  const publishProfile = (): void => {
    if (profiler) audience.send({ type: "profile", systems: profiler.report(ride.schedule, ride.world) });
    profiler?.clear();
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
    if (world.tick % PROFILE_TICKS === 0) publishProfile();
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
        if (!scene.isCounted && rules.mayGoBack?.() !== false) backToStart(ride, rules);
        break;
      case "pause":
        if (rules.pause) rules.pause(message.paused);
        else setPaused(ride, audience, message.paused);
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
        // No tick may follow to send it. The systems are listed at once, with no calls yet.
        publishProfile();
        break;
    }
  };

  const hasPerson = !ride.world.settings.autopilot && !ride.scenario.robots?.some(({ isRider }) => isRider);
  audience.send({ type: "scene", scene: { ...scene, hasPerson }, warnings: ride.scenario.warnings });
  ride.afterTick(publish);
  ride.onFinish(audience.listen(obey));
}

export function setPaused(ride: Ride, audience: Audience, paused: boolean, byOperator?: boolean): void {
  ride.paused = paused;
  ride.wake();
  audience.send({ type: "paused", paused, byOperator });
}

/**
 * Holds a ride after its first frame until a view has drawn it, so that nobody misses the start. The first tick, which is
 * long, also waits for a view to join: it then runs while that builds its picture, not while it asks for the page.
 */
export function holdUntilShown(
  ride: Ride,
  audience: Audience,
  counts: (view: ViewConnection) => boolean = () => true,
): void {
  const drawnBy = new Set<ViewConnection>();
  let shown = false;
  ride.holdWhile(() => {
    shown ||= [...drawnBy].some(counts);
    return !shown && (ride.hasTicked || audience.size === 0);
  });
  ride.onFinish(
    audience.listen(({ type }, view) => {
      if (type !== "shown") return;
      drawnBy.add(view);
      ride.wake();
    }),
  );
}
