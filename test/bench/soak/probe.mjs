// The soak's plugin: it prints what moves every second, and what is left after a full collection every minute.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const report = (line) => console.log(JSON.stringify(line));

function motion(simulation) {
  const fellows = simulation.roadUsers().filter(({ name, speed }) => /^\d+$/.test(name) && speed > 1);
  report({ time: simulation.time, fellowsMove: fellows.length > 0, riderMoves: simulation.rider().speed > 1 });
}

function memory() {
  collectGarbage();
  const { heapUsed, external, rss } = process.memoryUsage();
  report({ megabytes: { live: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 } });
}

export default {
  systems: [
    { name: "motion-probe", period: 1, run: motion },
    { name: "memory-probe", period: 60, run: memory },
  ],
};
