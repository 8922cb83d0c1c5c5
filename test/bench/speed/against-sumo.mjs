// Kerbside against SUMO, on the same files and step length.
import { BOLOGNA, corpusTown, gridWithTrips, INGOLSTADT, runSumoTool, secondsOf } from "./maps.mjs";
import { report, simulate, whole } from "./runs.mjs";

/** SUMO's "UPS" is its own count of vehicle steps per second, which leaves out loading too. */
function simulateInSumo(...args) {
  const log = runSumoTool("sumo", "-c", ...args, "--duration-log.statistics", "--no-step-log", "-W", "-X", "never");
  const figure = (name) => Number(log.match(new RegExp(`${name}: ([\\d.]+)`))[1]);
  return { rate: figure("UPS"), inserted: figure("Inserted"), arrived: figure("Inserted") - figure("Running") };
}

const counts = ({ rate, inserted, arrived }) =>
  `${whole(rate)} vehicle-steps/s, ${inserted} inserted, ${arrived} arrived`;

/** Gives SUMO's rate. */
function compare(name, map, seconds, least) {
  // A run of seconds feels a passing load on the machine far more than SUMO's of minutes does, so five count.
  const order = [simulate, simulate, simulateInSumo, simulate, simulate, simulate];
  const runs = order.map((run) => run(...secondsOf(map, seconds)));
  const [sumo] = runs.splice(order.indexOf(simulateInSumo), 1);
  const own = runs.sort((a, b) => a.rate - b.rate)[2];
  const details = `Kerbside ${counts(own)}; SUMO ${counts(sumo)}`;
  report(`${name}, ${seconds} s, times SUMO`, own.rate / sumo.rate, { least }, details);
  return sumo.rate;
}

export function grid() {
  const map = gridWithTrips();
  compare("The grid", map, 600, 100);
  compare("The grid", map, 240, 60);
}

export function towns() {
  const [bologna, ingolstadt] = [BOLOGNA, INGOLSTADT].map(corpusTown);
  if (!bologna) return;
  const sumoRate = compare("Bologna", bologna, 1800, 45);
  const ridden = [1, 2, 3].map(() => simulate(...secondsOf(bologna, 1800), "--autopilot").rate).sort((a, b) => a - b);
  console.log(
    `  With a rider ${whole(ridden[1])} vehicle-steps/s, ${(ridden[1] / sumoRate).toFixed(1)} times SUMO without`,
  );
  compare("Ingolstadt", ingolstadt, 1800, 15);
}
