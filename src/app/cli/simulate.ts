import { Command } from "commander";

// TODO: not built yet.
export const simulateCommand = (): Command => new Command("simulate");
