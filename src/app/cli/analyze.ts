import { Command } from "commander";

// TODO: not built yet.
export const analyzeCommand = (): Command => new Command("analyze");
