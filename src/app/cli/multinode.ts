import { Command } from "commander";

// TODO: not built yet.
export const multinodeCommand = (): Command => new Command("multinode");
