import { Command } from "commander";

// TODO: not built yet.
export const eviCommand = (): Command => new Command("evi");
