import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Router } from "zeromq";
import { openRecording } from "../../../src/app/node/features/recording/open.ts";
import { NET, StrictServer } from "../../links/evi/support.ts";
import { CLI, scratchFolder } from "../../support/cli.ts";
import { describeWith, systemPython } from "../../support/needs.ts";
import { SLOW } from "../../support/tiers.ts";

/** Runs a command in a terminal, which it closes at the end of its own input. It signals the whole job, as a shell does. */
const TERMINAL = `
import os, pty, signal, sys
pid, terminal = pty.fork()
if pid == 0:
    os.execv(sys.argv[1], sys.argv[1:])
sys.stdin.read()
os.close(terminal)
os.killpg(pid, signal.SIGHUP)
print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
`;
const FILES = {
  "road.net.xml": NET,
  "road.sumocfg": `<configuration><net-file value="road.net.xml"/><summary-output value="sumo.xml"/></configuration>`,
};
const OUTPUTS = ["--record", "a.kerbrec", "--fcd-output", "fcd.xml"];

const textOf = (cwd, name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");

/** Returns a function that closes the terminal, and resolves with the command's exit status. */
function startInTerminal(cwd, args) {
  const terminal = spawn(systemPython, ["-c", TERMINAL, process.execPath, CLI, ...args], { cwd });
  onTestFinished(() => void terminal.stdin.end());
  return async () => {
    terminal.stdin.end();
    return Number.parseInt(String(await once(terminal.stdout, "data")), 10);
  };
}

async function expectOrderlyEnd(cwd, hangUp) {
  await expect.poll(() => textOf(cwd, "fcd.xml")).toContain('<timestep time="0.50"');
  expect(await hangUp()).toBe(0);
  expect(textOf(cwd, "fcd.xml")).toMatch(/<\/fcd-export>\n$/);
  expect((await openRecording(join(cwd, "a.kerbrec"))).complete).toBe(true);
}

describeWith(["python"], "a closed terminal", () => {
  it("ends a ride in order, and unregisters its rider", async () => {
    const [cwd, server, router] = [scratchFolder(FILES), new StrictServer(), new Router({ linger: 0 })];
    await router.bind("tcp://127.0.0.1:*");
    onTestFinished(() => router.close());
    void (async () => {
      for await (const [sender, frame] of router) await router.send([sender, ...server.answer(frame)]);
    })();
    const link = ["--evi-connect-on-launch=True", `--evi-port=${new URL(router.lastEndpoint).port}`];
    const hangUp = startInTerminal(cwd, ["run", "road.net.xml", "--headless", ...link, ...OUTPUTS]);
    await expect.poll(() => server.log).toContain("update ego");
    await expectOrderlyEnd(cwd, hangUp);
    await expect.poll(() => server.log.at(-1)).toBe("unregister ego");
  });

  it("does not fail a command that still has its summary to print", async () => {
    const cwd = scratchFolder(FILES);
    const args = ["simulate", "road.net.xml", "--end", "1e9", ...OUTPUTS];
    await expectOrderlyEnd(cwd, startInTerminal(cwd, args));
  });
});

describeWith(["python", "sumo"], "a closed terminal with SUMO", () => {
  it("lets SUMO finish its own outputs", SLOW, async () => {
    const cwd = scratchFolder(FILES);
    await expectOrderlyEnd(cwd, startInTerminal(cwd, ["run", "road.sumocfg", "--headless", "--sumo", ...OUTPUTS]));
    expect(textOf(cwd, "sumo.xml")).toMatch(/<\/summary>\s*$/);
  });
});
