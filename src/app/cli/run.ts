import { Command } from "commander";

// TODO: not built yet.
export const runCommand = (): Command => new Command("run");
