// Prints the CPU time of routing, random traffic, lights and walkers on a signalised 20 x 20 grid. Needs netgenerate.
import { execFileSync } from "node:child_process";
import { importSource } from "./support.mjs";

const kerbside = await importSource(`
  export { Router } from "./src/model/demand/router.ts";
  export { defaultVehicleType } from "./src/model/demand/vehicle-types.ts";
  export { Runner } from "./src/base/ecs/runner.ts";
  export { memoryFiles } from "./src/base/files/file-source.ts";
  export { loadScenario } from "./src/load/scenario/load.ts";
  export { randomStream } from "./src/base/random.ts";
  export { createSimulationWorld } from "./src/sim/world/world.ts";
  export { clock } from "./systems/clock.ts";
  export { demand } from "./systems/demand.ts";
  export { despawn } from "./systems/despawn.ts";
  export { lightTiming } from "./systems/light-timing.ts";
  export { pedestrians } from "./systems/pedestrians.ts";`);

const GRID = "--grid --grid.number 20 --grid.length 200 -L 2 --default-junction-type traffic_light --no-turnarounds";
const net = execFileSync("netgenerate", `${GRID} --sidewalks.guess --crossings.guess -o stdout`.split(" "), {
  maxBuffer: 1e8,
});
const files = kerbside.memoryFiles({ "grid.net.xml": net.subarray(0, net.lastIndexOf(">") + 1) });
const scenario = await kerbside.loadScenario({ files, entry: "grid.net.xml" });

function report(name, work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}: ${Math.round((user + system) / 1000)} ms`);
}

function simulate(systems, seconds, vehicleClass, count) {
  const random = vehicleClass
    ? [{ count, types: [{ item: kerbside.defaultVehicleType(vehicleClass), weight: 1 }] }]
    : [];
  const world = kerbside.createSimulationWorld({ ...scenario, demand: { ...scenario.demand, random } });
  const runner = new kerbside.Runner(world, [kerbside.clock, ...systems, kerbside.despawn]);
  runner.start();
  for (let tick = 0; tick < seconds * 100; tick++) runner.run(tick, 0.01);
}

report("7,500 trips routed", () => {
  const { edges } = scenario.network;
  const roads = [...edges.keys()].filter((edge) => edges[edge].kind === "road");
  const random = kerbside.randomStream(1, "trips");
  const anyRoad = () => roads[Math.floor(random() * roads.length)];
  const router = new kerbside.Router(scenario.network);
  for (let trip = 0; trip < 7500; trip++) router.route([anyRoad(), anyRoad()], { vehicleClass: "passenger" });
});
report("100,000 random routes drawn", () => simulate([kerbside.demand], 0, "passenger", 100_000));
report("400 lights for 600 s", () => simulate([kerbside.lightTiming], 600));
report("600 walkers for 100 s", () =>
  simulate([kerbside.demand, kerbside.lightTiming, kerbside.pedestrians], 100, "pedestrian", 600),
);
