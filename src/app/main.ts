#!/usr/bin/env node
import version from "kerbside:version";
import { Command, CommanderError } from "commander";
import { InputError } from "../base/files/input-error.ts";
import { outliveTerminal } from "./node/process/terminal.ts";
import { completeSwitches } from "./node/process/vce-options.ts";

const COMMANDS: Record<string, () => Promise<Command>> = {
  run: async () => (await import("./commands/run/command.ts")).runCommand(),
  simulate: async () => (await import("./commands/simulate.ts")).simulateCommand(),
  inspect: async () => (await import("./commands/inspect.ts")).inspectCommand(),
  import: async () => (await import("./commands/import.ts")).importCommand(),
  profile: async () => (await import("./commands/profile/command.ts")).profileCommand(),
  evi: async () => (await import("./commands/evi.ts")).eviCommand(),
  study: async () => (await import("./commands/study/command.ts")).studyCommand(),
  replay: async () => (await import("./commands/replay.ts")).replayCommand(),
  analyze: async () => (await import("./commands/analyze/command.ts")).analyzeCommand(),
  sweep: async () => (await import("./commands/sweep/command.ts")).sweepCommand(),
  bundle: async () => (await import("./commands/bundle.ts")).bundleCommand(),
  multinode: async () => (await import("./commands/multinode.ts")).multinodeCommand(),
};
const DEFAULT_COMMAND = "run";

/** Only the command that is asked for is loaded. Of the others the name is enough, unless help lists them. */
async function createProgram(words: string[]): Promise<Command> {
  const program = new Command("kerbside")
    .description("A 3D cycling and traffic simulator. Without a command it runs the game.")
    .version(version)
    .exitOverride();
  const asked = Object.hasOwn(COMMANDS, words[0]) ? words[0] : DEFAULT_COMMAND;
  const needsAll = words.some((word) => /^(help|--help|-h.*|--)$/.test(word));
  for (const [name, load] of Object.entries(COMMANDS)) {
    const command = needsAll || name === asked ? await load() : new Command(name);
    program.addCommand(command.exitOverride(), { isDefault: name === DEFAULT_COMMAND });
  }
  return program;
}

function exitStatusAfter(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError) {
    console.error(`Error: ${error.message}`);
    return 2;
  }
  // The system's errors, such as a full disk, say enough without a stack.
  console.error(error instanceof Error && "syscall" in error ? `Error: ${error.message}` : error);
  return 1;
}

outliveTerminal();
try {
  const words = completeSwitches(process.argv.slice(2));
  await (await createProgram(words)).parseAsync(words, { from: "user" });
} catch (error) {
  process.exitCode = exitStatusAfter(error);
}
