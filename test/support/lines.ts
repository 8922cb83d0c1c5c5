import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { startCli } from "./cli.ts";

/** A TCP client that collects the lines it gets. */
export async function lineClient(port) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => {});
  onTestFinished(() => void socket.destroy());
  const lines = createInterface({ input: socket })
    .on("error", () => {})
    [Symbol.asyncIterator]();
  const closed = new Promise((done) => socket.on("close", done));
  await once(socket, "connect");
  const next = async () => (await lines.next()).value;
  /** Calls a service, and returns its result. */
  async function rpc(component, service, ...args) {
    socket.write(`1 ${component} ${service} ${JSON.stringify(args)}\n`);
    const [, status, json] = /^1 (\S+) ?(.*)$/.exec(await next());
    if (status !== "SUCCESS") throw new Error(`${status} ${json}`);
    return json === "" ? undefined : JSON.parse(json);
  }
  return { socket, next, rpc, closed };
}

/** Runs a scenario with no page, and with its services on a free port. */
export async function runWithServices(...args) {
  const cli = startCli([...args, "--headless", "--services-port", 0]);
  await cli.ready();
  await expect.poll(() => cli.output.stderr).toMatch(/Services on port \d+/);
  return { ...cli, port: Number(/Services on port (\d+)/.exec(cli.output.stderr)[1]) };
}
