import type { RideChoice } from "../../frames/messages.ts";
import { RECORDING_SUFFIX } from "../../recording/chunks.ts";
import type { Audience } from "../audience.ts";
import { MemorySink, recordRide } from "../record-ride.ts";
import type { Ride } from "../ride.ts";

function fileName(scenarioName: string): string {
  const name = scenarioName.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const moment = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  return `${name}-${moment}${RECORDING_SUFFIX}`;
}

/** Keeps the recording of the latest recorded ride in memory, and hands it to a view that asks. */
export class Download {
  private latest: { name: string; sink: MemorySink; flush(): void } | undefined;

  constructor(audience: Audience) {
    audience.listen(({ type }) => {
      if (type !== "download" || !this.latest) return;
      this.latest.flush();
      audience.send({ type: "file", name: this.latest.name, bytes: this.latest.sink.bytes() });
    });
  }

  async record(ride: Ride, { timeOfDay, streetLights }: RideChoice): Promise<void> {
    const openSink = (): MemorySink => {
      this.latest = { name: fileName(ride.scenario.name), sink: new MemorySink(), flush };
      return this.latest.sink;
    };
    const { flush } = await recordRide(ride, openSink, { timeOfDay, streetLights });
  }
}
