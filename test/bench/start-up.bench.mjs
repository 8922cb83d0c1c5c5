// From the command to town's first frame at a view's socket, and to its first picture in a browser that is already open.
//   node test/bench/start-up.bench.mjs [CLI]     (default: dist/cli.js)
import { firstPicture, secondsUntil } from "./first-picture.mjs";
import { percentile, watchFrames } from "./support.mjs";

const RUNS = 7;
const [cli = "dist/cli.js"] = process.argv.slice(2);

async function measure(what, timeOneRun) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timeOneRun());
  const [median, worst] = [0.5, 1].map((share) => percentile(times, share).toFixed(2));
  console.log(`Command to ${what}: median ${median} s, worst ${worst} s`);
}

const firstFrame = (url) => new Promise((arrived) => watchFrames(url, arrived));

await measure("the first frame at the socket", () => secondsUntil(firstFrame, cli, "--skip-menu"));
await measure("the first picture on low, at 640 × 360", () => firstPicture(cli, "low", true));
await measure("the first picture on low, without its pixels", () => firstPicture(cli, "low", false));
await measure("the first picture on high, without its pixels", () => firstPicture(cli, "high", false));
