import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { openRecording } from "../../src/app/node/recording/open.ts";
import { startCli } from "./cli.ts";

/** A WebSocket of a page that the command serves. `latest` has the last message of each type. */
export async function pageSocket(url, path) {
  const socket = new WebSocket(new URL(path, url.replace(/^http/, "ws")));
  const latest = {};
  const all = [];
  socket.on("message", (data, isBinary) => {
    const message = isBinary ? { type: "frame", bytes: new Uint8Array(data).buffer } : JSON.parse(data);
    latest[message.type] = message;
    all.push(message);
  });
  socket.on("error", () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  return { latest, all, close: () => socket.close(), send: (message) => socket.send(JSON.stringify(message)) };
}

/** Starts `study` in a folder, with an operator who has no page. */
export async function operate(cwd, args) {
  const cli = startCli(["study", ...args, "--port", 0, "--no-open"], { cwd });
  const url = await cli.ready();
  const { latest, send } = await pageSocket(url, "/operator-socket");
  const reach = (state) => expect.poll(() => latest.state).toMatchObject(state);
  const command = async (name, state) => {
    const { step } = latest.state;
    send({ type: "command", command: name, step });
    if (!["pause", "resume", "quit"].includes(name)) await expect.poll(() => latest.state.step).not.toBe(step);
    if (state) await reach(state);
  };
  await reach({ type: "state" });
  return { ...cli, url, latest, send, reach, command };
}

/** By file name. */
export async function recordingsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".kerbrec"));
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await openRecording(join(folder, name))])),
  );
}
