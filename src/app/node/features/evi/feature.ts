import { randomUUID } from "node:crypto";
import { Option } from "commander";
import { InputError } from "../../../../base/files/input-error.ts";
import { linkWorld } from "../../../../links/evi/link.ts";
import { FellowType } from "../../../../links/evi/messages.ts";
import { scriptOf } from "../../../../model/scenario/script.ts";
import { KINDS } from "../../../../model/vehicles/kinds.ts";
import type { Ride } from "../../../ride/ride.ts";
import { numberIn, printWarnings } from "../../process/arguments.ts";
import type { Feature, FeatureContext } from "../feature.ts";
import { stagingLimits } from "./staging-limits.ts";

const LOOPBACK = "127.0.0.1";
const DEFAULT_INTERVAL_MS = 100;

interface EviFlags {
  /** Whether to heed an EVI that the scenario names. `simulate` has no such option: at full speed it would leave one behind. */
  evi?: boolean;
  eviInterval?: number;
  eviResume?: boolean;
  eviConfig?: string;
  sumo?: boolean;
  seed?: number;
}

interface Target {
  address: string;
  port: number;
  /** As statuses name it. */
  name: string;
  intervalMs: number;
}

/** Runs SUMO behind an EVI server of the ride's own, for as long as the ride lasts. */
async function serveSumo(ride: Ride, { flags, files }: FeatureContext<EviFlags>): Promise<Target> {
  const { loadSettings } = await import("./load-settings.ts");
  const { startServer } = await import("./server.ts");
  const settings = await loadSettings(flags.eviConfig, {
    evi_port: "0",
    disable_geo_mapper: "true",
    ego_ids: ride.scenario.rider.name,
    sync_interval_ms: flags.eviInterval?.toString(),
  });
  files.kept.push(flags.eviConfig, settings.triggers_file);
  const { seed } = ride.scenario.origin.request;
  const server = await startServer(ride.scenario, { settings, source: "sumo", listen: LOOPBACK, walkers: true, seed });
  ride.onFinish(server.close);
  void server.failure.then((error) => ride.finish("SUMO failed", error));
  return { address: LOOPBACK, port: server.port, name: "SUMO", intervalMs: settings.sync_interval_ms };
}

async function connect(ride: Ride, target: Target, resume: boolean): Promise<void> {
  const { Dealer } = await import("zeromq");
  const { EviClient } = await import("../../../../links/evi/client.ts");
  const { ClientSocket } = await import("./client-socket.ts");
  const { name, vehicle } = ride.scenario.rider;
  printWarnings(stagingLimits(scriptOf(ride)));
  const client = new EviClient({
    server: target.name,
    egoName: name,
    egoType: FellowType[KINDS[vehicle].eviType],
    interval: target.intervalMs / 1000,
    resume,
    nonce: randomUUID(),
  });
  const socket = new ClientSocket(Dealer, client, target);
  ride.onFinish(() => socket.close());
  const link = { client, descriptions: new Map() };
  ride.eachWorld((world) => linkWorld(world, link));
  ride.afterTick(() => socket.flush());
}

export const eviFeature: Feature<EviFlags> = {
  options(command) {
    if (command === "simulate") return [];
    return [
      new Option("--sumo", "take the traffic from SUMO, started and stopped with the ride"),
      new Option("--evi-config <file>", "an .evi.ini with settings for --sumo").implies({ sumo: true }),
      new Option("--evi-interval <ms>", `time between two requests (default: ${DEFAULT_INTERVAL_MS})`).argParser(
        numberIn(10, 1000, true),
      ),
      new Option("--evi-resume", "the EVI still knows the rider, from a program that crashed"),
      new Option("--no-evi", "keep the built-in traffic, though the scenario names an EVI"),
    ];
  },

  async attach(ride, context) {
    const { flags, choice, rideNumber } = context;
    if (!ride.world.settings.rider) return;
    if (flags.sumo && choice.evi) throw new InputError("choose either --sumo or a connection to an EVI");
    if (flags.sumo) return connect(ride, await serveSumo(ride, context), false);
    const evi = choice.evi ?? (flags.evi ? ride.scenario.links.evi : undefined);
    if (!evi) return;
    ride.hasOutsideTraffic = true;
    const target = { ...evi, name: `${evi.address}:${evi.port}`, intervalMs: flags.eviInterval ?? DEFAULT_INTERVAL_MS };
    await connect(ride, target, Boolean(flags.eviResume) && rideNumber === 1);
  },
};
