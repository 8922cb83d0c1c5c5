import { Command } from "commander";

// TODO: not built yet.
export const inspectCommand = (): Command => new Command("inspect");
