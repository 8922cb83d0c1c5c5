import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Alea from "alea";
import { scratchFolder } from "../support.mjs";

const CORPUS = resolve(process.env.KERBSIDE_SHARED ?? "../shared", "corpus");
const SUMO_HOME = process.env.SUMO_HOME ?? "/usr/share/sumo";

export function runSumoTool(tool, ...args) {
  const options = { encoding: "utf8", env: { ...process.env, SUMO_HOME }, stdio: ["ignore", "pipe", "ignore"] };
  return execFileSync(tool, args.map(String), options);
}

function gridNet(size) {
  const net = join(scratchFolder(), "grid.net.xml");
  const shape = `--grid --grid.number ${size} --grid.length 200 -L 2 --default-junction-type traffic_light`;
  runSumoTool("netgenerate", ...shape.split(" "), "--no-turnarounds", "-o", net);
  return net;
}

function configurationOf(net, routes) {
  const path = `${routes}.sumocfg`;
  writeFileSync(path, `<configuration><net-file value="${net}"/><route-files value="${routes}"/></configuration>`);
  return path;
}

/** 20 × 20 crossings, with 7,500 trips over 600 s. */
export function gridWithTrips() {
  const net = gridNet(20);
  const trips = `${net}.trips.xml`;
  const options = ["-n", net, "-o", trips, "-e", 600, "-p", 0.08, "--seed", 42];
  runSumoTool("python3", join(SUMO_HOME, "tools", "randomTrips.py"), ...options);
  return { configuration: configurationOf(net, trips), begin: 0 };
}

/** Vehicles that all start at once, spread over the net, on random routes too long to finish. */
export function gridWithWanderers(size, count) {
  const net = gridNet(size);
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
  const routes = `${net}.rou.xml`;
  writeFileSync(routes, `<routes>\n${vehicles.join("\n")}\n</routes>`);
  return { configuration: configurationOf(net, routes), begin: 0 };
}

/** A copy, since SUMO writes detector files beside its input. Undefined without the corpus. */
export function corpusTown(name) {
  if (!existsSync(CORPUS)) return console.log(`Not measured on ${name}: ${CORPUS} is missing`);
  const copy = join(scratchFolder(), name);
  cpSync(join(CORPUS, name), copy, { recursive: true });
  execFileSync("chmod", ["-R", "u+w", copy]);
  const [facts, { begin }] = ["facts", "reference"].map((file) => JSON.parse(readFileSync(join(copy, `${file}.json`))));
  return { configuration: join(copy, facts.sumocfg), begin };
}

export const BOLOGNA = "web3d-bologna-joined";
export const INGOLSTADT = "resco-ingolstadt7";

/** The arguments of `simulate` for so many seconds of a map. */
export function secondsOf({ configuration, begin }, seconds) {
  return [configuration, "--begin", begin, "--end", begin + seconds, "--step-length", 0.1];
}
