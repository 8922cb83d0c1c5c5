// Every speed target, each as a ratio within this one run.
//   node test/bench/speed.bench.mjs [PART…]     (default: all; needs `npm run build`, SUMO, Chromium and git's history)
import * as againstRelease from "./speed/against-release.mjs";
import * as againstSumo from "./speed/against-sumo.mjs";
import * as ownCosts from "./speed/own-costs.mjs";

const parts = { ...againstSumo, ...againstRelease, ...ownCosts };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = asked.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(parts).join(", ")}.`);
for (const name of asked) await parts[name]();
