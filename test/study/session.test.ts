import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, scratchFolder } from "../support/cli.ts";
import { operate, pageSocket, recordingsIn } from "../support/study.ts";

const STREET = `version: 1
seed: 4
parameters: { speed: 5 }
roads: [{ id: main, points: [[0, 0], [3000, 0]] }]
rider: { start: { road: main, distance: 5 }, autopilot: { speed: $speed } }
`;
const PLAN = `version: 1
name: Pace
conditions:
  - { id: slow, scenario: street.scenario.yaml, parameters: { speed: 3 } }
  - { id: fast, scenario: street.scenario.yaml, parameters: { speed: 6 } }
questions: [{ id: ease, text: How easy? }]
`;
const ARGS = ["plans/pace.study.yaml", "--participant", "P1"];
const folderWith = (plan = PLAN) =>
  scratchFolder({ "plans/pace.study.yaml": plan, "plans/street.scenario.yaml": STREET });
const resultsIn = async (cwd) =>
  Object.entries(await recordingsIn(join(cwd, "pace-data/P1"))).map(([name, { result, complete }]) => ({
    name,
    complete,
    ...result,
  }));

async function ride(study) {
  study.latest.live = undefined;
  await study.command("start", { phase: "riding" });
  await expect.poll(() => study.latest.live?.elapsed).toBeGreaterThan(1.1);
}

async function answer(study, ease) {
  const { step } = study.latest.state;
  study.send({ type: "answer", prompt: step, answers: { ease } });
  await expect.poll(() => study.latest.state.step).not.toBe(step);
}

test("after a crash it goes on at the open trial, and keeps every attempt", async () => {
  const cwd = folderWith();
  let study = await operate(cwd, [...ARGS, "--autopilot"]);
  const second = await runCli(["study", ...ARGS, "--simulate"], { cwd });
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("is running this participant") });
  await ride(study);
  await study.command("finish", { phase: "questions" });
  study.child.kill("SIGKILL");
  await study.exited;

  study = await operate(cwd, [...ARGS, "--autopilot"]);
  study.send({ type: "answer", prompt: study.latest.state.step, answers: { ease: 8 } });
  await answer(study, 6);
  await ride(study);
  study.send({ type: "note", text: "=chain <b>off</b>" });
  await study.reach({ notes: [{ text: "=chain <b>off</b>" }] });
  study.child.kill("SIGKILL");
  await study.exited;
  appendFileSync(join(cwd, "pace-data/P1/journal.jsonl"), '{"type":"clo');

  expect((await runCli(["study", ...ARGS.slice(0, 2), "p1"], { cwd })).stderr).toContain("only in letter case");
  study = await operate(cwd, [...ARGS, "--autopilot"]);
  await study.reach({ phase: "ready", title: "Ride 2 of 2: fast" });
  await ride(study);
  study.child.kill("SIGINT");
  expect(await study.exited).toMatchObject({ status: 0, stdout: expect.stringContaining("done 1 of 2 trials") });
  expect((await runCli(["study", ...ARGS, "--simulate"], { cwd })).stdout).toContain("done 2 of 2 trials");

  expect(await resultsIn(cwd)).toMatchObject([
    { name: "01-slow-attempt1.kerbrec", complete: true, outcome: "done", answers: [{ question: "ease", value: 6 }] },
    { name: "02-fast-attempt1.kerbrec", complete: false, outcome: "crashed", notes: ["=chain <b>off</b>"] },
    { name: "02-fast-attempt2.kerbrec", complete: true, outcome: "aborted" },
    {
      name: "02-fast-attempt3.kerbrec",
      complete: true,
      outcome: "done",
      notes: [expect.stringContaining("Simulated")],
    },
  ]);
  expect(readdirSync(join(cwd, "pace-data/P1")).filter((name) => name.endsWith(".lock"))).toEqual([]);
});

test("the operator pauses, redoes and aborts, and a second click does nothing", async () => {
  const cwd = folderWith();
  const study = await operate(cwd, [...ARGS, "--autopilot"]);
  await ride(study);
  await study.command("pause", { commands: expect.arrayContaining(["resume"]) });
  await study.command("redo", { phase: "ready", title: "Ride 1 of 2: slow" });
  await ride(study);
  await study.command("finish", { phase: "questions" });
  await answer(study, 2);
  await study.command("redo", { phase: "ready", title: "Ride 1 of 2: slow" });
  await ride(study);
  study.send({ type: "command", command: "abort", step: study.latest.state.step });
  await study.command("abort", { phase: "ready", title: "Ride 2 of 2: fast" });
  await study.command("quit");
  expect((await study.exited).stdout).toContain("goes on from there");
  expect(await resultsIn(cwd)).toMatchObject([
    { outcome: "redone", answers: [] },
    { outcome: "redone", answers: [{ value: 2 }] },
    { outcome: "aborted" },
  ]);
});

test("a person's ride waits for their page, which never names the condition, and pauses without it", async () => {
  const study = await operate(folderWith(`${PLAN}operatorStarts: true\n`), ARGS);
  const rider = await pageSocket(study.url, "/view");
  await expect.poll(() => rider.latest.prompt?.prompt.title).toBe("Ride 1 of 2");
  expect(rider.latest.prompt.prompt.button).toBeUndefined();
  await study.command("start", {
    statuses: { "Rider's page": { text: "loading the ride" }, Recording: { level: "ok" } },
  });
  rider.send({ type: "shown" });
  rider.send({ type: "controls", power: 1, brake: 0, steer: 0 });
  await expect.poll(() => study.latest.live.users[0].speed).toBeGreaterThan(0.5);
  expect(JSON.stringify(rider.all)).not.toMatch(/slow|street\.scenario/);
  rider.close();
  await study.reach({ commands: expect.arrayContaining(["resume"]), statuses: { "Rider's page": { level: "alarm" } } });
});

test("repetitions take the next seed, and a changed condition is refused", async () => {
  const plan = `${PLAN.replaceAll("parameters", "duration: 1, parameters")}repetitions: 2\n`;
  // As saved by Notepad.
  const cwd = folderWith(`\ufeff${plan.replaceAll("\n", "\r\n")}`);
  expect((await runCli(["study", ...ARGS, "--simulate"], { cwd })).status).toBe(0);
  const recordings = Object.values(await recordingsIn(join(cwd, "pace-data/P1")));
  expect(
    recordings.map(({ header }) =>
      [header.study.trial, header.study.repetition, header.parameters.speed, header.seed].join(),
    ),
  ).toEqual(["1,1,3,4", "2,1,6,4", "3,2,6,5", "4,2,3,5"]);
  expect((await runCli(["study", ...ARGS, "--simulate", "--row", 2], { cwd })).stderr).toContain("another order");
  writeFileSync(join(cwd, ARGS[0]), plan.replace("speed: 6", "speed: 7"));
  expect((await runCli(["study", ...ARGS, "--simulate"], { cwd })).stderr).toContain('began with "fast" as');
});

test.each([
  [PLAN.replace("speed: 6", "sped: 6"), "P1", /pace.study.yaml:5:5: conditions\[1\]: .*did you mean "speed"/],
  [PLAN.replace("id: fast", "id: Slow"), "P1", /pace.study.yaml:5:7: .*"Slow" is taken/],
  [PLAN.replace("questions", "question"), "P1", /pace.study.yaml:6:1: .*did you mean "questions"/],
  [PLAN.replace("version: 1", "version: 2"), "P1", /is of version 2/],
  [PLAN, "../P1", /names a folder/],
])("a fault is named before anything is written", async (plan, participant, message) => {
  const cwd = folderWith(plan);
  const result = await runCli(["study", ARGS[0], "--participant", participant, "--simulate"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, "pace-data"))).toBe(false);
});
