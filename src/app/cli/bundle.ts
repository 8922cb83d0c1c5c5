import { Command } from "commander";

// TODO: not built yet.
export const bundleCommand = (): Command => new Command("bundle");
