import { expect, it } from "vitest";
import { renderLoop } from "../../systems/render/schedule.ts";
import { runCli } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

describeWith(["chromium"], "profile --render", () => {
  it("finds a crowded town within the budget, and times every system of the render loop", async () => {
    const crowd = ["--set", "vehicles=300", "--set", "walkers=1000"];
    const { stdout } = await runCli(["profile", "town", ...crowd, "--render", "--end", 1, "--frames", 5, "--json"]);
    const { systems, drawCalls, triangles } = JSON.parse(stdout);
    expect(systems.map(({ name }) => name)).toEqual(renderLoop.map(({ name }) => name));
    expect(systems.at(-1).calls).toBeGreaterThanOrEqual(5);
    expect(drawCalls).toBeLessThanOrEqual(150);
    expect(triangles).toBeGreaterThan(100_000);
    expect(triangles).toBeLessThanOrEqual(500_000);
  });
});
