import { expect, test } from "vitest";
import { ENGLISH } from "../../../../src/model/frames/words.ts";
import { freePort, startCli } from "../../../support/cli.ts";
import { ARGS, answer, folderWith, operate, PLAN, pageSocket, STREET, tablesOf } from "../../../support/study.ts";
import { SLOW } from "../../../support/tiers.ts";

const PEDAL = { type: "controls", power: 1, brake: 0, steer: 0 };
const HIDDEN = { type: "visibility", hidden: true };
const IN_SIGHT = { type: "visibility", hidden: false };

/** Resolves once the command has dealt with all that the page sent before. */
async function heard(page) {
  page.latest.profile = undefined;
  page.send({ type: "profile", on: true });
  await expect.poll(() => page.latest.profile).toBeDefined();
  page.send({ type: "profile", on: false });
}

async function goesOn(study) {
  const elapsed = study.latest.live?.elapsed ?? 0;
  await expect.poll(() => study.latest.live?.elapsed).toBeGreaterThan(elapsed + 0.3);
}

async function underWay(cwd) {
  const study = await operate(cwd, ARGS);
  const rider = await pageSocket(study.url, "/view");
  await study.command("start", { phase: "riding" });
  rider.send({ type: "shown" });
  rider.send(PEDAL);
  await goesOn(study);
  return { study, rider };
}

test(
  "the participant neither lifts the operator's pause nor resets a trial, and each pause is in the tables",
  SLOW,
  async () => {
    const cwd = folderWith();
    const { study, rider } = await underWay(cwd);
    expect(rider.latest.scene.scene.isCounted).toBe(true);
    rider.send({ type: "pause", paused: true });
    await study.reach({ pausedBy: "participant" });
    rider.send({ type: "pause", paused: false });
    await goesOn(study);
    await study.command("pause", { pausedBy: "operator" });
    for (const paused of [false, true, false]) rider.send({ type: "pause", paused });
    rider.send({ type: "reset-rider" });
    await heard(rider);
    expect(rider.latest.profile.systems.map(({ name }) => name)).toContain("despawn");
    expect(rider.latest.paused).toMatchObject({ paused: true, byOperator: true });
    await study.command("resume");
    await goesOn(study);
    rider.send({ type: "reset-rider" });
    await goesOn(study);
    await study.command("finish", { phase: "questions" });
    await answer(study, 3);

    const { trials, events } = await tablesOf(cwd);
    const pauses = events.filter(({ type }) => type === "pause" || type === "resume");
    expect(pauses.map(({ type, subject }) => `${type} ${subject}`)).toEqual(
      ["participant", "operator"].flatMap((who) => [`pause ${who}`, `resume ${who}`]),
    );
    const [a, b, c, d] = pauses.map(({ utc }) => Date.parse(utc));
    expect(trials).toMatchObject([{ resets: "0", pauses: "2", pausedSeconds: String((b - a + d - c) / 1000) }]);
    expect(pauses[2].time).toBe(pauses[3].time);
  },
);

test("the participant's page pauses the ride by closing, and an onlooker's does not", SLOW, async () => {
  const { study, rider } = await underWay(folderWith());
  const [leaving, staying] = [await pageSocket(study.url, "/view"), await pageSocket(study.url, "/view")];
  leaving.close();
  await study.reach({ statuses: { "Rider's page": { text: expect.stringContaining("open 2 times") } } });
  await goesOn(study);
  rider.close();
  await study.reach({ pausedBy: "closed page" });
  staying.send({ type: "shown" });
  staying.send({ type: "pause", paused: false });
  await heard(staying);
  expect(staying.latest.paused.paused).toBe(true);
  const again = await pageSocket(study.url, "/view");
  again.send({ type: "shown" });
  again.send({ type: "pause", paused: false });
  await goesOn(study);
  again.close();
  await study.reach({ pausedBy: "closed page" });
});

test(
  "an onlooker neither pauses nor resets, and does not stand in for a page that closed between rides",
  SLOW,
  async () => {
    const { study, rider } = await underWay(folderWith(`${PLAN}practice: { scenario: street.scenario.yaml }\n`));
    const onlooker = await pageSocket(study.url, "/view");
    for (const message of [
      { type: "shown" },
      { type: "reset-rider" },
      { type: "pause", paused: true },
      HIDDEN,
      IN_SIGHT,
    ])
      onlooker.send(message);
    await heard(onlooker);
    expect(onlooker.latest.paused).toBeUndefined();
    await goesOn(study);
    expect(study.latest.state.events).toEqual([]);
    await study.command("finish", { phase: "ready" });
    rider.close();
    await study.reach({ statuses: { "Rider's page": { text: expect.stringContaining("onlooker") } } });
    await study.command("start", { statuses: { Recording: { level: "ok" }, "Rider's page": { level: "alarm" } } });
    onlooker.send({ type: "shown" });
    await heard(onlooker);
    await study.note("still waiting");
    expect(study.latest.state.commands).not.toContain("finish");
    (await pageSocket(study.url, "/view")).send({ type: "shown" });
    await study.reach({ commands: ["pause", "finish", "quit"] });
  },
);

test(
  "a page that is hidden or falls silent pauses the ride as its own cause, and nobody resumes it unseen",
  SLOW,
  async () => {
    const cwd = folderWith();
    const { study, rider } = await underWay(cwd);
    const troubles = [
      ["hidden page", () => rider.send(HIDDEN), () => rider.send(IN_SIGHT)],
      ["lost connection", () => rider.socket.pause(), () => rider.socket.resume()],
    ] as const;
    for (const [pausedBy, begin, end] of troubles) {
      begin();
      await study.reach({
        pausedBy,
        commands: ["pause", "finish", "quit"],
        statuses: { "Rider's page": { level: "alarm" } },
      });
      end();
      await study.reach({ pausedBy, commands: ["pause", "resume", "finish", "quit"] });
      await study.command("resume");
      await goesOn(study);
    }
    await study.command("finish", { phase: "questions" });
    const pauses = (await tablesOf(cwd)).events.filter(({ type }) => type === "pause");
    expect(pauses.map(({ subject }) => subject)).toEqual(["hidden page", "lost connection"]);
  },
);

test("a redo that nobody rides leaves the finished attempt standing", SLOW, async () => {
  const cwd = folderWith();
  let { study, rider } = await underWay(cwd);
  const outcomes = async () => (await tablesOf(cwd)).trials.map(({ outcome }) => outcome);
  await study.command("finish", { phase: "questions" });
  await answer(study, 3);
  rider.close();
  for (const action of ["abort", "unqueue"]) {
    await study.change({ action: "queue", trial: 1 }, "To be ridden again");
    await study.command("start", { phase: "riding" });
    await study.change({ action, trial: 1 }, "Stays as it was");
    await study.reach({ phase: "ready", title: expect.stringContaining("fast") });
  }
  await study.change({ action: "queue", trial: 1 }, "To be ridden again");
  await study.command("start", { phase: "riding" });
  study.child.kill("SIGKILL");
  await study.exited;
  expect(await outcomes()).toEqual(["done", "aborted", "aborted", "crashed"]);

  ({ study, rider } = await underWay(cwd));
  await study.change({ action: "abort", trial: 1 }, "Left out");
  expect(await outcomes()).toEqual(["redone", "aborted", "aborted", "crashed", "aborted"]);
});

test("going back to the start of a practice ride with a script begins a new attempt", SLOW, async () => {
  const street = `${STREET}triggers: [{ time: 0.1, do: [{ mark: go }] }]\n`;
  const cwd = folderWith(`${PLAN}practice: { scenario: street.scenario.yaml }\n`, street);
  const { study, rider } = await underWay(cwd);
  rider.send({ type: "reset-rider" });
  rider.send({ type: "reset-rider" });
  await study.reach({ phase: "riding", latest: { trial: 0, attempt: 2 } });
  await expect.poll(() => study.latest.live.elapsed).toBe(0);
  rider.send({ type: "shown" });
  await goesOn(study);
  await study.command("finish", { phase: "ready" });
  const { trials, events } = await tablesOf(cwd);
  expect(trials).toMatchObject(["redone", "done"].map((outcome) => ({ outcome, resets: "0" })));
  expect(events.filter(({ type }) => type === "mark").map(({ attempt }) => attempt)).toEqual(["1", "2"]);
});

test("a German study speaks German, in the plan's own words where it has any", async () => {
  const own = Object.fromEntries(Object.keys(ENGLISH).map((key) => [key, `eigenes ${key}`]));
  const labels = JSON.stringify({ ...own, paused: undefined, start: "Los" });
  const study = await operate(folderWith(`${PLAN}language: de-CH\nlabels: ${labels}\n`), ARGS);
  const { latest } = await pageSocket(study.url, "/view");
  await expect.poll(() => latest.prompt?.prompt).toMatchObject({ title: "Fahrt 1 von 2", button: "Los" });
  expect(latest.hello.wording).toMatchObject({ language: "de-CH", words: { ...own, paused: "Angehalten" } });
  for (const trial of [1, 2]) await study.change({ action: "abort", trial }, `trial ${trial}`);
  await expect.poll(() => latest.prompt.prompt.text).toBe("Das war die letzte Fahrt.");
});

test("with --listen, a page's address holds after a crash, and for that output folder alone", SLOW, async () => {
  const [cwd, port] = [folderWith(), await freePort()];
  const start = (...more) =>
    startCli(["study", ...ARGS, "--listen", "0.0.0.0", "--port", port, "--no-open", ...more], { cwd });
  let cli = start();
  const url = await cli.ready();
  for (const [status, ...more] of [[200], [403, "--output", "elsewhere"]]) {
    cli.child.kill("SIGKILL");
    await cli.exited;
    cli = start(...more);
    await cli.ready();
    expect((await fetch(url, { headers: { connection: "close" } })).status).toBe(status);
  }
});
