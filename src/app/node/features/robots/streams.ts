import { createWriteStream, type WriteStream } from "node:fs";
import type { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import type { DeviceSetup } from "../../../../model/scenario/robots.ts";
import { deviceNamed, fleet } from "../../../../sim/robots/devices/fleet.ts";
import { parseObjectLine } from "../../../../sim/robots/request-line.ts";
import { runWarnings } from "../../../../sim/world/run-warnings.ts";
import type { Ride } from "../../../ride/ride.ts";
import { writeFailure } from "../../process/outside-error.ts";
import { listenForLines, portRange, readLines, readPaced } from "./line-server.ts";

const FIRST_PORT = 60000;
const LAST_PORT = 64999;
/** A client that lets more than this wait misses readings until it has caught up. */
const BEHIND_BYTES = 256 * 1024;
/** A file misses none: the ride waits for it. */
const FILE_BACKLOG_BYTES = 16 * 1024 * 1024;
/** Only the newest command counts, so of lines that come together no more than these are looked at. */
const NEWEST_LINES = 20;

function takeCommands({ world }: Ride, name: string, lines: string[]): void {
  const actuator = deviceNamed(world, name);
  for (const command of lines.slice(-NEWEST_LINES).map(parseObjectLine)) {
    if (!command) runWarnings(world).add(`${name} ignored a line that is not a JSON object`);
    else if (actuator) actuator.command = command;
  }
}

async function closeFile(name: string, file: WriteStream): Promise<void> {
  await finished(file.end()).catch((error: unknown) => {
    throw writeFailure(name, error);
  });
}

/** Each once, since devices may share one. */
export function streamFiles(devices: readonly DeviceSetup[]): Set<string> {
  const streams = devices.flatMap((device) => device.streams);
  return new Set(streams.flatMap((stream) => (stream.type === "file" ? stream.name : [])));
}

/** A ride's socket and file streams. */
export class Streams {
  readonly ports = new Map<string, number>();
  private readonly readers = new Map<string, ReadonlySet<Writable>>();
  private readonly files = new Map<string, WriteStream>();

  constructor(private readonly ride: Ride) {
    ride.afterTick((world) => {
      for (const { setup, reading } of fleet(world).outbox) this.publish(setup, reading);
    });
    ride.holdWhile(() => [...this.files.values()].some((file) => file.writableLength > FILE_BACKLOG_BYTES));
    ride.onFinish(() => Promise.all([...this.files].map(([name, file]) => closeFile(name, file))));
  }

  /** Named ports come first, so that no other stream takes one of them. */
  async listen(devices: readonly DeviceSetup[], address: string): Promise<void> {
    const sockets = devices.flatMap((setup) =>
      setup.streams.flatMap((stream) => (stream.type === "socket" ? [{ setup, port: stream.port }] : [])),
    );
    let next = FIRST_PORT;
    for (const { setup, port } of sockets.toSorted((a, b) => Number(!a.port) - Number(!b.port))) {
      const server = await listenForLines(setup.name, address, port ? [port] : portRange(next, LAST_PORT), (socket) => {
        if (setup.kind === "sensor") return void readPaced(socket);
        readLines(socket, (lines) => takeCommands(this.ride, setup.name, lines));
        socket.on("end", () => socket.end());
      });
      this.ride.onFinish(server.close);
      this.ports.set(setup.name, server.port);
      this.readers.set(setup.name, server.clients);
      if (!port) next = server.port + 1;
    }
  }

  private publish({ name, streams }: DeviceSetup, reading: object): void {
    const clients = [...(this.readers.get(name) ?? [])].filter(
      (each) => each.writable && each.writableLength < BEHIND_BYTES,
    );
    const files = streams.flatMap((stream) => (stream.type === "file" ? [this.file(stream.name)] : []));
    if (clients.length + files.length === 0) return;
    const line = `${JSON.stringify(reading)}\n`;
    for (const target of [...clients, ...files]) target.write(line);
  }

  /** Opened at its first reading, and appended to, so that no earlier run is lost. */
  private file(name: string): WriteStream {
    const file =
      this.files.get(name) ??
      createWriteStream(name, { flags: "a" }).on("error", (error) =>
        this.ride.finish("a stream failed", writeFailure(name, error)),
      );
    this.files.set(name, file);
    return file;
  }
}
