import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser } from "playwright-core";
import { InputError } from "../../../base/files/input-error.ts";

const BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome"];

/** Few users need it, so it is not installed with Kerbside. */
function loadPlaywright(): typeof import("playwright-core") {
  const require = createRequire(import.meta.url);
  // A global install of a clone is only a link to it, so the other global packages are found from the command's place.
  const paths = [dirname(fileURLToPath(import.meta.url)), join(dirname(process.argv[1]), "../lib")];
  let path: string;
  try {
    path = require.resolve("playwright-core", { paths });
  } catch {
    throw new InputError(
      '--render needs the package playwright-core: run "npm install playwright-core", with --global if Kerbside was installed so',
    );
  }
  return require(path);
}

/** Signals are left to the command, which closes it. */
export async function launchBrowser(): Promise<Browser> {
  const { chromium } = loadPlaywright();
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = BROWSER_COMMANDS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.KERBSIDE_CHROMIUM ?? onPath;
  const launching = chromium.launch({
    executablePath,
    channel: executablePath ? undefined : "chrome",
    args: ["--enable-gpu", "--enable-unsafe-swiftshader"],
    handleSIGHUP: false,
    handleSIGINT: false,
    handleSIGTERM: false,
  });
  return launching.catch((error) => {
    const cause = String(error.message).split("\n")[0];
    throw new InputError(`--render needs Chromium or Chrome: install one, or name it in KERBSIDE_CHROMIUM (${cause})`);
  });
}
