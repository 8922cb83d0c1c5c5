import { Command } from "commander";

// TODO: not built yet.
export const studyCommand = (): Command => new Command("study");
