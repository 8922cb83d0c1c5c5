import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { openRecording } from "../../src/app/node/features/recording/open.ts";
import { runCli, scratchFolder, startCli } from "./cli.ts";
import { readCsv } from "./csv.ts";

export const STREET = `version: 1
seed: 4
parameters: { speed: 5 }
roads: [{ id: main, points: [[0, 0], [3000, 0]] }]
rider: { start: { road: main, distance: 5 }, autopilot: { speed: $speed } }
`;
export const PLAN = `version: 1
name: Pace
conditions:
  - { id: slow, scenario: street.scenario.yaml, parameters: { speed: 3 } }
  - { id: fast, scenario: street.scenario.yaml, parameters: { speed: 6 } }
questions: [{ id: ease, text: How easy? }]
`;
export const ARGS = ["plans/pace.study.yaml", "--participant", "P1"];

export const folderWith = (plan = PLAN, street = STREET) =>
  scratchFolder({ "plans/pace.study.yaml": plan, "plans/street.scenario.yaml": street });

/** A WebSocket of a page that the command serves. `latest` has the last message of each type. */
export async function pageSocket(url, path) {
  const socket = new WebSocket(new URL(path + new URL(url).search, url.replace(/^http/, "ws")));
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
  return { socket, latest, all, close: () => socket.close(), send: (message) => socket.send(JSON.stringify(message)) };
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
  /** Resolves once the operator has been told what came of it. */
  const change = async (request, notice) => {
    send({ type: "change", participant: latest.state.participant, request });
    await reach({ notice: expect.stringContaining(notice) });
  };
  const note = async (text, about = latest.state.latest) => {
    send({ type: "note", text, about });
    await expect.poll(() => latest.state.notes.at(-1)?.text).toBe(text);
  };
  await reach({ type: "state" });
  return { ...cli, url, latest, send, reach, command, change, note };
}

/** By file name. */
export async function recordingsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".kerbrec"));
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await openRecording(join(folder, name))])),
  );
}

/** Starts the open trial, and lets it run for a while. */
export async function ride(study, seconds = 0.1) {
  study.latest.live = undefined;
  await study.command("start", { phase: "riding" });
  await expect.poll(() => study.latest.live?.elapsed).toBeGreaterThan(seconds);
}

export async function answer(study, ease) {
  const { step } = study.latest.state;
  study.send({ type: "answer", prompt: step, answers: { ease } });
  await expect.poll(() => study.latest.state.step).not.toBe(step);
}

export async function rideAndRate(study, ease) {
  await ride(study);
  await study.command("finish", { phase: "questions" });
  await answer(study, ease);
}

/** What `analyze` makes of a study's output. It must find no fault. */
export async function tablesOf(cwd, data = "pace-data") {
  const outputs = ["--csv", "trials.csv", "--events", "events.csv", "--report", "report.html"];
  const { status, stdout, stderr } = await runCli(["analyze", data, ...outputs], { cwd });
  expect(status, stderr).toBe(0);
  return { trials: readCsv(cwd, "trials.csv"), events: readCsv(cwd, "events.csv"), stdout, stderr };
}
