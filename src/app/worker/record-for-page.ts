import { RECORDING_SUFFIX, storeChunk } from "../../links/recording/chunks.ts";
import type { RideChoice } from "../../model/frames/messages.ts";
import { wasAbandoned } from "../../model/frames/ride-ends.ts";
import type { Audience } from "../ride/audience.ts";
import { type RecordingSink, recordRide } from "../ride/record-ride.ts";
import type { Ride } from "../ride/ride.ts";

function fileName(title: string, startedAt: Date): string {
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${name}-${startedAt.toISOString().replace(/[-:]|\.\d+/g, "")}${RECORDING_SUFFIX}`;
}

/** A worker opened from a file has no storage of its own, so its page keeps each piece. */
function pageSink({ world, scenario, hasOwnEnd }: Ride, audience: Audience, title: string): RecordingSink {
  const now = new Date();
  const label = { id: `${now.getTime()}-${Math.random()}`, name: fileName(title, now), title };
  const send = (bytes: Uint8Array, isFinished: boolean, isAbandoned?: boolean): void => {
    const recording = {
      ...label,
      startedAt: now.getTime(),
      seconds: world.time - scenario.begin,
      isFinished,
      isAbandoned,
    };
    audience.send({ type: "recorded", recording, bytes });
  };
  return {
    status: { level: "ok", text: "on" },
    append: (item) => send(item instanceof Uint8Array ? item : storeChunk(item), false),
    close: async (reason) => send(new Uint8Array(), true, wasAbandoned(reason, hasOwnEnd)),
  };
}

/** The rider sees `title` in the list and in the file's name. */
export async function recordForPage(ride: Ride, audience: Audience, choice: RideChoice, title: string): Promise<void> {
  const { timeOfDay, streetLights } = choice;
  const { flush } = await recordRide(ride, () => pageSink(ride, audience, title), { timeOfDay, streetLights });
  // The pause panel offers the recording so far.
  ride.onFinish(audience.listen(({ type }) => type === "pause" && flush()));
}
