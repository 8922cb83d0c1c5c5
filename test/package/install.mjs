// Installs the package into empty folders, as a tarball and from git, and uses it there. It rebuilds dist/ and takes
// the committed state, so it runs apart from the other tests.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const project = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "kerbside-package-"));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const program = `
import { loadSimulation, type Plugin, type RoadUserState } from "kerbside";
const plugin: Plugin = { systems: [{ name: "nothing", run: (simulation) => simulation.time.toFixed() }] };
const simulation = await loadSimulation("town", { autopilot: true, plugins: [plugin] });
simulation.step(5);
const users: RoadUserState[] = simulation.roadUsers();
// @ts-expect-error Without this error the types would be "any".
users[0].colour;
console.log(JSON.stringify({ time: simulation.time, moving: users.filter(({ speed }) => speed > 1).length }));
`;

function assertLight(folder) {
  const paths = readdirSync(folder, { recursive: true });
  assert.deepEqual(
    paths.filter((path) => /node_modules.(playwright-core|@?typescript)$/.test(path)),
    [],
  );
}

/** With no such browser, a command that has found playwright-core gets as far as asking for one. */
function renderFault(command) {
  const env = { ...process.env, KERBSIDE_CHROMIUM: join(scratch, "no-browser") };
  const args = ["profile", "close-pass", "--render", "--end", "1"];
  const { status, stderr } = spawnSync(command, args, { cwd: scratch, env, encoding: "utf8" });
  assert.equal(status, 2, stderr);
  return stderr;
}

function check(name, specifier) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run(folder, "npm", "install", "--no-audit", "--no-fund", specifier);
  assertLight(folder);
  const kerbside = (...args) => run(folder, join(folder, "node_modules/.bin/kerbside"), ...args);

  assert.match(kerbside("--port", "0", "--no-open", "--skip-menu", "--duration", "1"), /^Ready: http/);
  assert.ok(JSON.parse(kerbside("simulate", "town", "--end", "20", "--json")).vehicleSteps > 1000);
  kerbside("sweep", "close-pass", "--seeds", "1", "--output", "sweep.csv");
  assert.equal(readFileSync(join(folder, "sweep.csv"), "utf8").trim().split("\n").length, 2);

  writeFileSync(join(folder, "program.ts"), program);
  run(
    folder,
    join(project, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "program.ts",
  );
  const { time, moving } = JSON.parse(run(folder, process.execPath, "program.js"));
  assert.equal(time, 5);
  assert.ok(moving > 10);
  const [size] = run(folder, "du", "-sm", "node_modules").split("\t");
  console.log(`Installed from ${name} (${size} MB): the command runs town, and the library imports with its types.`);
}

function checkGlobal(specifier) {
  const prefix = join(scratch, "global");
  const install = (what) =>
    run(scratch, "npm", "install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", what);
  const command = join(prefix, "bin/kerbside");
  install(specifier);
  assertLight(prefix);
  assert.match(renderFault(command), /npm install playwright-core/);
  install("playwright-core");
  assert.match(renderFault(command), /needs Chromium or Chrome/);
  console.log("Installed globally: profile --render asks for playwright-core, and then finds it.");
}

try {
  run(project, "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  check("a tarball", tarball);
  check("git", `git+${pathToFileURL(project)}`);
  checkGlobal(tarball);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
