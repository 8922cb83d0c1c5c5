#!/usr/bin/env node
import version from "kerbside:version";
import { Command, CommanderError } from "commander";
import { InputError } from "../../input/input-error.ts";
import { analyzeCommand } from "./analyze.ts";
import { bundleCommand } from "./bundle.ts";
import { eviCommand } from "./evi.ts";
import { inspectCommand } from "./inspect.ts";
import { multinodeCommand } from "./multinode.ts";
import { profileCommand } from "./profile.ts";
import { replayCommand } from "./replay.ts";
import { runCommand } from "./run.ts";
import { simulateCommand } from "./simulate.ts";
import { studyCommand } from "./study.ts";
import { sweepCommand } from "./sweep.ts";
import { outliveTerminal } from "./terminal.ts";
import { completeSwitches } from "./vce-options.ts";

const COMMANDS = [
  runCommand,
  simulateCommand,
  inspectCommand,
  profileCommand,
  eviCommand,
  studyCommand,
  replayCommand,
  analyzeCommand,
  sweepCommand,
  bundleCommand,
  multinodeCommand,
];

function createProgram(): Command {
  const program = new Command("kerbside")
    .description("A 3D cycling and traffic simulator. Without a command it runs the game.")
    .version(version)
    .exitOverride();
  for (const create of COMMANDS) program.addCommand(create().exitOverride(), { isDefault: create === runCommand });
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
  await createProgram().parseAsync(completeSwitches(process.argv));
} catch (error) {
  process.exitCode = exitStatusAfter(error);
}
