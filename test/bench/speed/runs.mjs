import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { percentile } from "../support.mjs";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const CLI = `${ROOT}dist/cli.js`;

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export const whole = (number) => Math.round(number).toLocaleString("en");

/** Runs Node to its end. `seconds` are those of the whole process. */
export function runNode(...args) {
  const startMs = performance.now();
  const run = spawnSync(process.execPath, args.map(String), { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(run.stderr);
  return { ...run, seconds: (performance.now() - startMs) / 1000 };
}

/** The counts of `simulate`. Its `wallSeconds` and `rate` leave out the loading. */
export function simulate(...args) {
  const { stdout, stderr } = runNode("--import", REPORT_MEMORY, CLI, "simulate", ...args, "--json");
  const counts = JSON.parse(stdout);
  return { ...counts, rate: counts.vehicleSteps / counts.wallSeconds, megabytes: stderr.match(/peak (\d+)/)[1] / 1024 };
}

/** The median of each measurement. They take turns, so that a passing load on the machine falls on all alike. */
export async function mediansOf(rounds, ...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, measure] of measurements.entries()) results[at].push(await measure());
  }
  return results.map((values) => percentile(values, 0.5));
}

/** Prints a figure beside its target, `{ least }` or `{ most }`. */
export function report(what, figure, { least = -Infinity, most = Infinity }, details) {
  const target = least > -Infinity ? `at least ${least}` : `at most ${most}`;
  const verdict = figure >= least && figure <= most ? "met" : "NOT MET";
  console.log(`${what}: ${figure.toPrecision(3)} (${target}: ${verdict})\n  ${details}`);
}
