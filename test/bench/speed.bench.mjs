// Kerbside against SUMO on the same files and step length, and the cost per vehicle from 10,000 to 100,000 vehicles.
//   node test/bench/speed.bench.mjs [grid] [towns] [scaling]     (default: all; needs `npm run build` and SUMO)
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import Alea from "alea";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const CORPUS = resolve(process.env.KERBSIDE_SHARED ?? "../shared", "corpus");
const TOWNS = ["web3d-bologna-joined", "resco-ingolstadt7"];
const SUMO_HOME = process.env.SUMO_HOME ?? "/usr/share/sumo";
const QUIET = { encoding: "utf8", env: { ...process.env, SUMO_HOME }, stdio: ["ignore", "pipe", "ignore"] };
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["grid", "towns", "scaling"];
const folder = mkdtempSync(join(tmpdir(), "kerbside-speed-"));
const whole = (number) => Math.round(number).toLocaleString("en");

function makeGrid(size) {
  const net = join(folder, `grid-${size}.net.xml`);
  const shape = `--grid --grid.number ${size} --grid.length 200 -L 2 --default-junction-type traffic_light`;
  execFileSync("netgenerate", [...shape.split(" "), "--no-turnarounds", "-o", net], QUIET);
  return net;
}

function writeConfiguration(net, routes) {
  const path = `${routes}.sumocfg`;
  writeFileSync(path, `<configuration><net-file value="${net}"/><route-files value="${routes}"/></configuration>`);
  return path;
}

function runKerbside(configuration, begin, end) {
  const options = ["--begin", begin, "--end", end, "--step-length", 0.1, "--json"].map(String);
  const run = spawnSync(process.execPath, ["--import", REPORT_MEMORY, CLI, "simulate", configuration, ...options], {
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(run.stderr);
  const result = JSON.parse(run.stdout);
  return {
    ...result,
    rate: result.vehicleSteps / result.wallSeconds,
    megabytes: run.stderr.match(/peak (\d+)/)[1] / 1024,
  };
}

/** SUMO's "UPS" is its own count of vehicle steps per second, which leaves out loading too. */
function runSumo(configuration, begin, end) {
  const options = `-b ${begin} -e ${end} --step-length 0.1 --duration-log.statistics --no-step-log -W -X never`;
  const log = execFileSync("sumo", ["-c", configuration, ...options.split(" ")], QUIET);
  const figure = (name) => Number(log.match(new RegExp(`${name}: ([\\d.]+)`))[1]);
  return { rate: figure("UPS"), inserted: figure("Inserted"), arrived: figure("Inserted") - figure("Running") };
}

function compare(name, configuration, begin, end) {
  // A run of seconds feels a passing load on the machine far more than SUMO's of minutes does, so three count.
  const [first, sumo, ...later] = [runKerbside, runSumo, runKerbside, runKerbside].map((run) =>
    run(configuration, begin, end),
  );
  const own = [first, ...later].sort((a, b) => a.rate - b.rate)[1];
  const line = ({ rate, inserted, arrived }) =>
    `${whole(rate)} vehicle-steps/s, ${inserted} inserted, ${arrived} arrived`;
  console.log(
    `${name}\n  Kerbside  ${line(own)}\n  SUMO      ${line(sumo)}\n  ratio     ${(own.rate / sumo.rate).toFixed(1)}`,
  );
}

function grid() {
  const [net, trips] = [makeGrid(20), join(folder, "grid.trips.xml")];
  const randomTrips = join(SUMO_HOME, "tools", "randomTrips.py");
  execFileSync("python3", [randomTrips, "-n", net, "-o", trips, "-e", "600", "-p", "0.08", "--seed", "42"], QUIET);
  compare("20 x 20 grid, 7,500 trips over 600 s", writeConfiguration(net, trips), 0, 600);
}

function towns() {
  if (!existsSync(CORPUS)) return console.log(`No towns: ${CORPUS} is missing`);
  for (const town of TOWNS) {
    // SUMO writes detector files beside its input.
    const copy = join(folder, town);
    cpSync(join(CORPUS, town), copy, { recursive: true });
    execFileSync("chmod", ["-R", "u+w", copy]);
    const [facts, { begin }] = ["facts", "reference"].map((name) =>
      JSON.parse(readFileSync(join(copy, `${name}.json`))),
    );
    compare(`${town}, 1,800 s`, join(copy, facts.sumocfg), begin, begin + 1800);
  }
}

/** Vehicles that all start at once, spread over the net, on random routes too long to finish. */
function wanderers(net, count) {
  const onward = new Map();
  for (const [, from, to] of readFileSync(net, "utf8").matchAll(/<connection from="([^:"]+)" to="([^"]+)"/g)) {
    onward.set(from, [...(onward.get(from) ?? []), to]);
  }
  const [starts, random] = [[...onward.keys()], Alea(1)];
  const vehicles = Array.from({ length: count }, (_, index) => {
    const edges = [starts[index % starts.length]];
    while (edges.length < 15) {
      const choices = onward.get(edges.at(-1));
      edges.push(choices[Math.floor(random() * choices.length)]);
    }
    return `<vehicle id="${index}" depart="0" departLane="best" departPos="random_free"><route edges="${edges.join(" ")}"/></vehicle>`;
  });
  const path = join(folder, `${count}.rou.xml`);
  writeFileSync(path, `<routes>\n${vehicles.join("\n")}\n</routes>`);
  return path;
}

function scaling() {
  const seconds = 120;
  const costs = [
    [10_000, 20],
    [100_000, 62],
  ].map(([count, size]) => {
    const net = makeGrid(size);
    const { rate, running, wallSeconds, megabytes } = runKerbside(
      writeConfiguration(net, wanderers(net, count)),
      0,
      seconds,
    );
    const figures = `${whole(1e9 / rate)} ns per vehicle-step, ${(seconds / wallSeconds).toFixed(1)} x real time`;
    console.log(`${whole(running)} vehicles on a ${size} x ${size} grid: ${figures}, ${whole(megabytes)} MB at most`);
    return 1 / rate;
  });
  console.log(`  the cost per vehicle grows ${(costs[1] / costs[0]).toFixed(2)} times`);
}

try {
  for (const [name, part] of Object.entries({ grid, towns, scaling })) if (parts.includes(name)) part();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
