import { expect, test } from "vitest";
import { ENGLISH } from "../../../../src/model/frames/words.ts";
import { freePort, startCli } from "../../../support/cli.ts";
import { ARGS, answer, folderWith, operate, PLAN, pageSocket, STREET, tablesOf } from "../../../support/study.ts";
import { SLOW } from "../../../support/tiers.ts";

const PEDAL = { type: "controls", power: 1, brake: 0, steer: 0 };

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
  // Nobody steers from the page, as with a real bicycle, so either may be the participant's.
  const again = await pageSocket(study.url, "/view");
  staying.send({ type: "pause", paused: false });
  await goesOn(study);
  again.close();
  await study.reach({ pausedBy: "closed page" });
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
