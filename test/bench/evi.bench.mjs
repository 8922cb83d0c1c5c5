// How closely fellows follow the recordings of the VCE's server, played with jitter and stalls. Needs the shared files.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { importSource } from "./support.mjs";

const { loadScenario, measurePlayback, memoryFiles, percentile, readRecording } = await importSource(`
  export * from "./test/links/evi/playback.ts";
  export { loadScenario } from "./src/load/scenario/load.ts";
  export { memoryFiles } from "./src/base/files/file-source.ts";`);

const rows = {};
for (const name of ["example-intersection", "paderborn-north"]) {
  const { replies, net } = readRecording(resolve(process.env.KERBSIDE_SHARED ?? "../shared", "evi", name));
  const scenario = await loadScenario({ files: memoryFiles({ [net]: readFileSync(net) }), entry: net });
  const { back, excess, stallLead, errors, lags } = measurePlayback(scenario, replies);
  const spread = (values, scale, shares) =>
    shares.map((share) => (percentile(values, share) * scale).toFixed(1)).join(" / ");
  rows[name] = {
    "error cm: 50 / 95 / 99 / 100 %": spread(errors, 100, [0.5, 0.95, 0.99, 1]),
    "lag ms: 1 / 50 / 99 %": spread(lags, 1000, [0.01, 0.5, 0.99]),
    "ahead in a stall, m": stallLead.toFixed(1),
    "step back, cm": (back * 100).toFixed(3),
    "step beyond speed, cm": (excess * 100).toFixed(1),
  };
}
console.table(rows);
