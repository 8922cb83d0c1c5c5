import { Option } from "commander";
import { range } from "d3-array";
import { FCD_PERSONS, type FcdPersons, outputQueues } from "../../../links/sumo-outputs/queues.ts";
import type { Ride } from "../../ride/ride.ts";
import { isStream } from "../files/identity.ts";
import { pathOfRide } from "../files/numbered.ts";
import { OutputFile } from "../files/output-file.ts";
import { numberIn, printWarnings } from "../process/arguments.ts";
import type { Feature } from "./feature.ts";

interface OutputFlags {
  fcdOutput?: string;
  fcdPeriod?: number;
  fcdPersons?: FcdPersons;
  tripinfoOutput?: string;
  tlsOutput?: string;
}

const OUTPUTS = [
  { kind: "fcd", flag: "fcdOutput", root: "fcd-export", schema: "fcd_file.xsd" },
  { kind: "tripinfo", flag: "tripinfoOutput", root: "tripinfos", schema: "tripinfo_file.xsd" },
  { kind: "tls", flag: "tlsOutput", root: "tlsStates", schema: "tlsstates_file.xsd" },
] as const;

/** A queue goes to its file when it holds this many bytes, or after this many ticks. */
const FLUSH_BYTES = 2 ** 18;
const FLUSH_TICKS = 100;

function stepsPerSample(period: number | undefined, trafficStep: number): number {
  if (!period) return 1;
  const steps = Math.max(1, Math.round(period / trafficStep));
  if (Math.abs(steps * trafficStep - period) > 1e-6) {
    printWarnings([`--fcd-period is not a whole number of traffic steps: it is ${(steps * trafficStep).toFixed(2)} s`]);
  }
  return steps;
}

function feed(ride: Ride, file: OutputFile): void {
  ride.onFinish(() => file.close());
  ride.holdWhile(() => file.isBehind);
  ride.afterTick(({ tick }) => {
    if (file.queue.length >= FLUSH_BYTES || tick % FLUSH_TICKS === 0) file.flush();
  });
}

/** Files in SUMO's output formats. */
export const outputsFeature: Feature<OutputFlags> = {
  options: () => [
    new Option("--fcd-output <file>", "write every road user's position, as SUMO's floating car data"),
    new Option("--fcd-period <s>", "time between two samples (default: a traffic step)").argParser(numberIn(0)),
    new Option("--fcd-persons <which>", "the persons in it (default: named, which leaves out random walkers)").choices(
      FCD_PERSONS,
    ),
    new Option("--tripinfo-output <file>", "write each finished trip, as SUMO's tripinfo"),
    new Option("--tls-output <file>", "write each light's state at the start and at every change"),
  ],

  async attach(ride, { flags, rideNumber, files }) {
    const fcdSteps = stepsPerSample(flags.fcdPeriod, ride.scenario.trafficStep);
    for (const { kind, flag, root, schema } of OUTPUTS) {
      const named = flags[flag];
      if (named === undefined) continue;
      // A later ride must not replace an earlier one's files.
      const path = pathOfRide(named, rideNumber);
      files.outputs.push(path);
      if (!isStream(named)) files.kept.push(...range(1, rideNumber).map((earlier) => pathOfRide(named, earlier)));
      const file = new OutputFile(path, root, schema, (error) => void ride.finish("a failed write", error));
      ride.eachWorld((world) => {
        Object.assign(outputQueues(world), { [kind]: file.queue, fcdSteps, fcdPersons: flags.fcdPersons ?? "named" });
      });
      feed(ride, file);
    }
  },
};
