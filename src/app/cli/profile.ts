import { Command } from "commander";

// TODO: not built yet.
export const profileCommand = (): Command => new Command("profile");
