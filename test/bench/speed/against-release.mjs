// Whole commands, from their start to their end, against the first release.
import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { firstPicture } from "../first-picture.mjs";
import { scratchFolder } from "../support.mjs";
import { CLI, mediansOf, ROOT, report, runNode } from "./runs.mjs";

const FIRST_RELEASE = "6caa0ba";

let released;

/** Built from the repository's history, with today's dependencies. */
function releasedCli() {
  if (released) return released;
  const folder = scratchFolder();
  const archive = join(folder, "release.tar");
  execFileSync("git", ["archive", "--output", archive, FIRST_RELEASE], { cwd: ROOT });
  execFileSync("tar", ["-xf", archive, "-C", folder]);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["build.mjs"], { cwd: folder });
  released = join(folder, "dist", "cli.js");
  return released;
}

async function compare(what, least, rounds, secondsWith) {
  const [before, now] = await mediansOf(rounds, ...[releasedCli(), CLI].map((cli) => () => secondsWith(cli)));
  const details = `${now.toFixed(2)} s against ${before.toFixed(2)} s`;
  report(`${what}, times ${FIRST_RELEASE}`, before / now, { least }, details);
}

function sweepClosePass(cli, rides, ...flags) {
  const table = join(scratchFolder(), "rides.csv");
  return runNode(cli, "sweep", "close-pass", "--seeds", `1..${rides}`, "--output", table, ...flags).seconds;
}

export function sweep() {
  return compare("A sweep of close-pass, 50 rides in one job", 4, 3, (cli) => sweepClosePass(cli, 50, "--jobs", 1));
}

export function town() {
  const ride = (cli) => runNode(cli, "simulate", "town", "--autopilot", "--end", 300).seconds;
  return compare("300 s of town with the autopilot", 4, 3, ride);
}

/** Both read the same recordings. */
export function analysis() {
  const folder = scratchFolder();
  sweepClosePass(releasedCli(), 200, "--recordings", folder);
  const recordings = readdirSync(folder).map((name) => join(folder, name));
  const analyze = (cli) => runNode(cli, "analyze", ...recordings, "--report", join(scratchFolder(), "report.html"));
  return compare(`A report on ${recordings.length} recordings`, 4, 3, (cli) => analyze(cli).seconds);
}

export async function picture() {
  for (const quality of ["low", "high"]) {
    await compare(`The first picture of town on ${quality}`, 2, 5, (cli) => firstPicture(cli, quality, false));
  }
}
