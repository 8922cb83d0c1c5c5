import productVersion from "kerbside:version";
import { TICKS_PER_SECOND } from "../../base/time.ts";
import { othersPeriod, recorder } from "../../links/recording/capture.ts";
import type { Chunk } from "../../links/recording/chunks.ts";
import { type EmbeddedScenario, embedScenario } from "../../links/recording/embed.ts";
import type { Header } from "../../links/recording/records.ts";
import { RecordingWriter, storedHeader } from "../../links/recording/writer.ts";
import { RECORDING_STATUS, type Status } from "../../model/events.ts";
import { SIMULATION_RESET } from "../../model/frames/ride-ends.ts";
import { nameOfEquipment } from "../../model/vehicles/equipment.ts";
import { realBicycle } from "../../sim/bicycle/real-bicycle.ts";
import type { World } from "../../sim/world/world.ts";
import type { Ride } from "./ride.ts";
import { utcAt } from "./wall-clock.ts";

/** Where one recording goes. */
export interface RecordingSink {
  readonly status: Status;
  /** Takes bytes that are ready, or a chunk to compress. It keeps their order. */
  append(item: Uint8Array | Chunk): void;
  /** With the reason why the ride ended, unless it broke off. */
  close(reason?: string): Promise<void>;
}

type RecordingLabels = Pick<Header, "study" | "timeOfDay" | "streetLights">;

/** A ride that runs fewer ticks than this between two looks is paused or slowed, and would not fill its chunk in time. */
const SLOW_TICKS = 15;
const LOOK_MS = 250;
/** Simulation time is tied to UTC anew when they are further apart than this, and on a tick with an event at any difference. */
const MAX_DRIFT_MS = 2;

function headerOf({ world, hasOwnEnd, tickedAtMs }: Ride, embedded: EmbeddedScenario, labels: RecordingLabels): Header {
  const { rider } = world.scenario;
  const control = world.settings.autopilot ? "autopilot" : realBicycle(world).link ? "real bicycle" : "person";
  return {
    productVersion,
    startedAt: new Date(Math.round(utcAt(tickedAtMs))).toISOString(),
    othersPeriod: othersPeriod(world) / TICKS_PER_SECOND,
    rider: world.settings.rider ? { name: rider.name, vehicle: nameOfEquipment(rider), control } : undefined,
    hasOwnEnd,
    ...labels,
    ...embedded.header,
  };
}

/** The recording of one world. */
class Take {
  private readonly writer: RecordingWriter;
  private sink: RecordingSink | undefined;
  private utcAtTimeZero = 0;

  constructor(
    private readonly world: World,
    private readonly begin: () => RecordingSink,
  ) {
    this.writer = new RecordingWriter(world.signals.letters.length);
    recorder(world).writer = this.writer;
  }

  afterTick({ timeScale, tickedAtMs }: Ride): void {
    if (!this.sink || timeScale === 1) this.keepClock(tickedAtMs);
    this.sink ??= this.begin();
    this.world.statuses.set(RECORDING_STATUS, this.sink.status);
    this.drain();
  }

  flush(): void {
    this.writer.flush();
    this.drain();
  }

  /** Without a reason it stays incomplete. */
  async end(reason: string | undefined): Promise<void> {
    if (reason !== undefined) this.writer.end(reason);
    this.flush();
    await this.sink?.close(reason);
  }

  private keepClock(tickedAtMs: number): void {
    const { time, events } = this.world;
    const now = Math.round(utcAt(tickedAtMs));
    if (!this.sink) this.utcAtTimeZero = now - time * 1000;
    const drift = Math.round(Math.abs(now - time * 1000 - this.utcAtTimeZero));
    if (drift <= (events.length > 0 ? 0 : MAX_DRIFT_MS)) return;
    this.utcAtTimeZero = now - time * 1000;
    this.writer.noteClock(time, new Date(now).toISOString());
  }

  private drain(): void {
    while (this.sink && this.writer.queue.length > 0) this.sink.append(this.writer.queue.shift() as Chunk);
  }
}

/** Records each world of a ride into a sink of its own, which is asked for at its first tick. */
export async function recordRide(
  ride: Ride,
  openSink: () => RecordingSink,
  labels: RecordingLabels = {},
): Promise<{ flush(): void }> {
  const embedded = await embedScenario(ride.scenario);
  let take: Take | undefined;
  let failure: unknown;
  let closing: Promise<unknown> = Promise.resolve();
  const endTake = (reason: string | undefined): void => {
    closing = Promise.all([closing, take?.end(reason).catch((error) => (failure ??= error))]);
  };
  ride.eachWorld((world) => {
    endTake(SIMULATION_RESET);
    take = new Take(world, () => {
      const sink = openSink();
      for (const bytes of [storedHeader(headerOf(ride, embedded, labels)), ...embedded.storedFiles]) sink.append(bytes);
      return sink;
    });
  });
  ride.afterTick(() => ride.hasTicked && take?.afterTick(ride));
  let lastTick = -1;
  const timer = setInterval(() => {
    if (ride.world.tick - lastTick < SLOW_TICKS) take?.flush();
    lastTick = ride.world.tick;
  }, LOOK_MS);
  ride.onFinish(async ({ reason, error }) => {
    clearInterval(timer);
    endTake(error ? undefined : reason);
    await closing;
    if (failure) throw failure;
  });
  return { flush: () => take?.flush() };
}
