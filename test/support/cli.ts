import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve("dist/cli.js");

/** Starts the built command. It is killed when the test ends. */
export function startCli(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)], options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = new Promise((done) => child.on("close", (status, signal) => done({ status, signal, ...output })));
  onTestFinished(() => void child.kill("SIGKILL"));
  /** Resolves with the address after `Ready`, or "" if there is none. */
  const ready = () =>
    new Promise((done, fail) => {
      const look = () => {
        const match = /^Ready:? ?(\S*).*\n/m.exec(output.stdout);
        if (match) done(match[1]);
      };
      look();
      child.stdout.on("data", look);
      exited.then(() => fail(new Error(`It ended before it was ready:\n${output.stderr}`)));
    });
  return { child, output, exited, ready };
}

/** Runs the built command to its end: `{status, stdout, stderr}`. */
export const runCli = (args, options) => startCli(args, options).exited;

/** A folder holding `files`, removed when the test ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "kerbside-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function freePort() {
  return new Promise((done) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => done(port));
    });
  });
}
