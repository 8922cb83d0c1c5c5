// Times `inspect` on a net of about 50 MB, or on the net given. Making one needs SUMO's netgenerate.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const GRID = "--grid --grid.number 57 --grid.length 100 -L 2 --default-junction-type traffic_light".split(" ");
const REPORT_USAGE = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';

const folder = mkdtempSync(join(tmpdir(), "kerbside-"));
try {
  const net = process.argv[2] ?? join(folder, "grid.net.xml");
  if (!process.argv[2]) execFileSync("netgenerate", [...GRID, "-o", net], { stdio: "ignore" });
  const startMs = performance.now();
  const run = spawnSync(process.execPath, ["--import", REPORT_USAGE, "dist/cli.js", "inspect", net, "--json"]);
  const seconds = (performance.now() - startMs) / 1000;
  if (run.status !== 0) throw new Error(String(run.stderr));
  const [facts, usage] = String(run.stdout).trim().split("\n").map(JSON.parse);
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  console.log(`${(statSync(net).size / 1e6).toFixed(1)} MB, ${facts.edges} edges, ${facts.junctions} junctions`);
  console.log(
    `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU), peak ${Math.round(usage.maxRSS / 1024)} MB`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
