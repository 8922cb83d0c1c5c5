// A half-finished participant under each version of the journal, as the release of that version left them. Never edit one.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, scratchFolder } from "../support/cli.ts";
import { tablesOf } from "../support/study.ts";

function samples() {
  const cwd = scratchFolder();
  cpSync("test/stored/journals", cwd, { recursive: true });
  return cwd;
}

async function goOn(cwd, output, participant) {
  const args = ["study", "numbers.study.yaml", "--simulate", "--output", output, "--participant", participant];
  expect(await runCli(args, { cwd })).toMatchObject({ status: 0, stderr: "" });
}

const briefly = ({ trials }) => trials.map(({ condition, attempt, outcome }) => [condition, attempt, outcome].join());

it("all that a journal of version 1 tells is in the table, and its participant goes on under the old ids", async () => {
  const cwd = samples();
  const before = await tablesOf(cwd, "version-1");
  const told = [",,noted", "1,1,unridden", "2,1,unridden", "third,,skipped", "fourth,1,redone", "fourth,2,done"];
  expect(briefly(before)).toEqual([...told, "5.5,1,crashed"]);
  expect(before.trials.map(({ notes }) => notes)).toEqual(["left-handed", "", "", "felt sick", "", "", ""]);
  expect(before.trials.map(({ answer_ease }) => answer_ease)).toEqual(["", "1", "2", "", "3", "4", ""]);

  const journal = () => readFileSync(join(cwd, "version-1/P1/journal.jsonl"), "utf8");
  const stored = journal();
  await goOn(cwd, "version-1", "P1");
  expect(journal().slice(0, stored.length)).toBe(stored);
  const after = await tablesOf(cwd, "version-1");
  expect(briefly(after)).toEqual([...told, "5.5,1,crashed", "5.5,2,done"]);
  expect(after.trials.slice(-3).map(({ pauses }) => pauses)).toEqual(["", "", "0"]);

  await goOn(cwd, "version-1", "P3");
  const { stderr } = await tablesOf(cwd, "version-1");
  expect(stderr).toContain('the study names "2.1" and "2.10" are the same number');
  expect(stderr).toContain('the conditions "5.5" and "5.50" are the same number');
});

it("a participant of version 2 goes on with the trial that was to be redone", async () => {
  const cwd = samples();
  expect((await tablesOf(cwd, "version-2")).trials).toMatchObject([
    { outcome: "noted", notes: "left-handed" },
    { condition: "1.0", outcome: "done", answer_ease: "2", corrections: "ease: 1 to 2", pausedSeconds: "0.016" },
    { condition: "02", outcome: "aborted" },
    { condition: "third", outcome: "skipped", notes: "felt sick" },
  ]);
  await goOn(cwd, "version-2", "P2");
  expect(briefly(await tablesOf(cwd, "version-2")).join(" ")).toBe(
    ",,noted 1.0,1,redone 1.0,2,done 02,1,aborted third,,skipped fourth,1,done 5.50,1,done",
  );
});
