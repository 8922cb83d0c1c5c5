import { Command } from "commander";

// TODO: not built yet.
export const sweepCommand = (): Command => new Command("sweep");
