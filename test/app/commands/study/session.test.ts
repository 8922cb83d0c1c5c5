import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../../support/cli.ts";
import {
  ARGS,
  answer,
  folderWith,
  operate,
  PLAN,
  pageSocket,
  recordingsIn,
  ride,
  rideAndRate,
  tablesOf,
} from "../../../support/study.ts";
import { SLOW } from "../../../support/tiers.ts";

const resultsIn = async (cwd) =>
  Object.entries(await recordingsIn(join(cwd, "pace-data/P1"))).map(([name, { result, complete }]) => ({
    name,
    complete,
    ...result,
  }));

test("after a crash it goes on at the open trial, and keeps every attempt", SLOW, async () => {
  const cwd = folderWith();
  let study = await operate(cwd, [...ARGS, "--autopilot"]);
  const second = await runCli(["study", ...ARGS, "--simulate"], { cwd });
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("is running this participant") });
  await ride(study);
  await study.command("finish", { phase: "questions" });
  const { id } = study.latest.state.prompt;
  study.child.kill("SIGKILL");
  await study.exited;

  study = await operate(cwd, [...ARGS, "--autopilot"]);
  expect(study.latest.state.prompt.id).toBe(id);
  study.send({ type: "answer", prompt: id, answers: { ease: 8 } });
  await answer(study, 6);
  await ride(study, 1.1);
  await study.note("=chain <b>off</b>");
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

test("a redo or an abort acts on the trial that it names, wherever the participant has got to", SLOW, async () => {
  const cwd = folderWith();
  const study = await operate(cwd, [...ARGS, "--autopilot"]);
  const ids = [study.latest.state.prompt.id];
  await ride(study);
  await study.change({ action: "redo", trial: 1, attempt: 1 }, "Set aside: attempt 1 of trial 1");
  ids.push(study.latest.state.prompt.id);
  await rideAndRate(study, 2);
  ids.push(study.latest.state.prompt.id);
  await study.change({ action: "redo", trial: 1, attempt: 1 }, "Nothing was changed");
  await study.change({ action: "redo", trial: 1, attempt: 2 }, "Set aside: attempt 2 of trial 1");
  await rideAndRate(study, 3);
  await ride(study);
  const { step } = study.latest.state;
  await study.change({ action: "abort", trial: 1 }, "Left out: trial 1");
  await study.change({ action: "abort", trial: 1 }, "left out already");
  study.send({ type: "change", participant: "P2", request: { action: "abort", trial: 2 } });
  await study.reach({ notice: expect.stringContaining("too late"), phase: "riding", step });
  await study.command("quit");
  expect((await study.exited).stdout).toContain("goes on from there");
  expect(await resultsIn(cwd)).toMatchObject([
    { outcome: "redone", answers: [] },
    { outcome: "redone", answers: [{ value: 2 }] },
    { outcome: "aborted", answers: [{ value: 3 }] },
    { outcome: "aborted" },
  ]);
  const other = await operate(cwd, [...ARGS.with(2, "P2"), "--autopilot"]);
  expect(new Set([...ids, other.latest.state.prompt.id]).size).toBe(4);
});

test("any one trial can be redone, and counts until its new attempt is under way", SLOW, async () => {
  const cwd = folderWith();
  const study = await operate(cwd, [...ARGS, "--autopilot"]);
  const outcomes = async () => (await tablesOf(cwd)).trials.map(({ trial, outcome }) => `${trial} ${outcome}`);
  await rideAndRate(study, 1);
  await rideAndRate(study, 2);
  await study.change({ action: "queue", trial: 2 }, "To be ridden again: trial 2");
  await study.change({ action: "queue", trial: 1 }, "To be ridden again: trial 1");
  await study.change({ action: "unqueue", trial: 2 }, "Stays as it was");
  expect(await outcomes()).toEqual(["1 done", "2 done"]);
  await rideAndRate(study, 3);
  await study.reach({ phase: "finished" });
  expect(await outcomes()).toEqual(["1 redone", "1 done", "2 done"]);
  expect((await resultsIn(cwd)).map(({ outcome }) => outcome)).toEqual(["redone", "done", "done"]);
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
  await study.reach({
    pausedBy: "closed page",
    commands: ["pause", "finish", "quit"],
    statuses: { "Rider's page": { level: "alarm" } },
  });
});

test("repetitions take the next seed, and a changed condition is refused", SLOW, async () => {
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
  [`${PLAN}language: de_DE\n`, "P1", /pace.study.yaml:7:1: language: needs a language tag/],
  [PLAN.replace("version: 1", "version: 2"), "P1", /is of version 2/],
  [PLAN, "../P1", /names a folder/],
])("a fault is named before anything is written", SLOW, async (plan, participant, message) => {
  const cwd = folderWith(plan);
  const result = await runCli(["study", ARGS[0], "--participant", participant, "--simulate"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, "pace-data"))).toBe(false);
});
