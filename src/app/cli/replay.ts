import { Command } from "commander";

// TODO: not built yet.
export const replayCommand = (): Command => new Command("replay");
