import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { openGame } from "../../browser/support.ts";
import { runCli, scratchFolder } from "../../support/cli.ts";
import { describeWith } from "../../support/needs.ts";

const SCENARIO = `version: 1
name: </script><b>Sent</b>
parameters: { greeting: unset }
roads: [{ id: main, points: [[0, 0], [80, 0]] }]
scenery: { fill: false }
triggers: [{ time: 0.1, do: [{ end: $greeting }] }]`;

it("bundle refuses a broken scenario, and an output that is no page or cannot be written", async () => {
  const cwd = scratchFolder({ "a.yaml": SCENARIO, "broken.yaml": "version: 1" });
  for (const [args, cause] of [
    [["broken.yaml"], "needs a map"],
    [["a.yaml", "-o", "a.yaml"], "must end in .html"],
    [["a.yaml", "-o", "missing/game.html"], "cannot be written"],
  ]) {
    expect(await runCli(["bundle", ...args], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(join(cwd, "a.yaml"), "utf8")).toBe(SCENARIO);
});

describeWith(["chromium"], "a bundled page", () => {
  it("runs its scenario, with the parameters set, from a file with nothing beside it", async () => {
    const cwd = scratchFolder({ "a.yaml": SCENARIO });
    const result = await runCli(["bundle", "a.yaml", "--set", "greeting=hello there", "-o", "game.html"], { cwd });
    expect(result).toMatchObject({ status: 0, stderr: "" });
    rmSync(join(cwd, "a.yaml"));
    const { page, errors } = await openGame(`${pathToFileURL(join(cwd, "game.html"))}?skip-menu=true&quality=low`);
    await page.getByText("hello there").waitFor();
    expect(errors).toEqual([]);
  });
});
