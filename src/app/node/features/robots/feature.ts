import { hostname } from "node:os";
import { InvalidArgumentError, Option } from "commander";
import { fleet, localRobots } from "../../../../sim/robots/devices/fleet.ts";
import { parsePort } from "../../process/arguments.ts";
import type { Feature } from "../feature.ts";
import { portRange } from "./line-server.ts";
import { joinNodes } from "./node-client.ts";
import { MULTI_NODE_PORT } from "./node-server.ts";
import { serveServices } from "./service-server.ts";
import { Streams, streamFiles } from "./streams.ts";
import { TimeControl } from "./time-control.ts";

const SERVICE_PORTS = portRange(4000, 4010);
const TIME_SYNC_PORT = 6000;

interface RobotFlags {
  servicesPort?: number;
  timeSync?: boolean;
  timeSyncPort?: number;
  multinode?: { host: string; port: number };
  node?: string;
}

function parseServer(text: string): { host: string; port: number } {
  const url = URL.canParse(`tcp://${text}`) ? new URL(`tcp://${text}`) : undefined;
  if (!url?.hostname || url.pathname) throw new InvalidArgumentError("Expected HOST:PORT.");
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || MULTI_NODE_PORT) };
}

function robotOptions(): Option[] {
  return [
    new Option("--services-port <n>", "TCP port of the services (default with robots: 4000)").argParser(parsePort),
    new Option("--time-sync", "let a controller hold each tick back"),
    new Option("--time-sync-port <n>", `its TCP port (default: ${TIME_SYNC_PORT})`)
      .argParser(parsePort)
      .implies({ timeSync: true }),
    new Option("--multinode <host:port>", "share robots through a multi-node server").argParser(parseServer),
    new Option("--node <name>", "this simulation's name there"),
  ].map((option) => option.helpGroup("Robots:"));
}

export const robotsFeature: Feature<RobotFlags> = {
  options: (command) => (command === "run" ? robotOptions() : []),
  async attach(ride, { flags, listen, servesRobots, files }) {
    const node = flags.node ?? (flags.multinode && `${hostname()}-${process.pid}`);
    const robots = localRobots(ride.scenario, node);
    ride.eachWorld((world) => {
      fleet(world).node = node;
    });
    if (flags.multinode && node) joinNodes(ride, node, flags.multinode);
    if (robots.length === 0 && flags.servicesPort === undefined && !flags.timeSync) return;
    const devices = robots.flatMap((robot) => robot.devices);
    files.outputs.push(...streamFiles(devices));
    const streams = new Streams(ride);
    if (!servesRobots) return;
    const time = new TimeControl(ride);
    if (flags.timeSync) {
      console.error(`Time synchronisation on port ${await time.listen(listen, flags.timeSyncPort ?? TIME_SYNC_PORT)}`);
    }
    await streams.listen(devices, listen);
    if (robots.length === 0 && flags.servicesPort === undefined) return;
    const ports = flags.servicesPort === undefined ? SERVICE_PORTS : [flags.servicesPort];
    console.error(`Services on port ${await serveServices(ride, listen, ports, time, streams.ports)}`);
  },
};
