// From the command to the first frame of town at a view's socket. What a browser then needs depends on its GPU.
import { percentile, startKerbside, watchFrames } from "./support.mjs";

const times = [];
for (let run = 0; run < 7; run++) {
  const startMs = performance.now();
  const { child, exited, url } = await startKerbside("--port", 0, "--no-open", "--skip-menu");
  await new Promise((arrived) => watchFrames(url, arrived));
  times.push((performance.now() - startMs) / 1000);
  child.kill();
  await exited;
}
console.log(
  `Command to first frame: median ${percentile(times, 0.5).toFixed(2)} s, worst ${percentile(times, 1).toFixed(2)} s`,
);
