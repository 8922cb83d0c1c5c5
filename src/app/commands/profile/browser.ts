import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";
import { InputError } from "../../../base/files/input-error.ts";

const BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome"];

/** Signals are left to the command, which closes it. */
export async function launchBrowser(): Promise<Browser> {
  const { chromium } = await import("playwright-core");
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
