import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { lineClient, runWithServices } from "../../support/lines.ts";
import { describeWith, systemPython } from "../../support/needs.ts";

const python = async (script, port) =>
  (await promisify(execFile)(systemPython, ["-B", script, `${port}`], { timeout: 200_000 })).stdout;

describeWith(["pymorse"], "pymorse", () => {
  it("reads, drives, waits, cancels, resets and quits", async () => {
    const { port, exited } = await runWithServices("robot-bike");
    const seen = JSON.parse(await python("test/sim/robots/pymorse_client.py", port));
    expect(seen).toMatchObject({
      robots: ["bike"],
      streams: ["bike.laser", "bike.motion", "bike.pose", "bike.waypoint"],
      start: { x: 0, y: -2, yaw: 0 },
      goto: "Arrived",
      cancelled: "MorseServicePreempted",
      "after cancel": "Stop",
      overlay: "Arrived",
      "too few": "TypeError",
      laser: expect.closeTo(10, 4),
      reset: 0,
    });
    expect(seen.slept).toBeGreaterThanOrEqual(1);
    expect(seen.moved).toBeGreaterThan(2);
    expect(Math.hypot(seen.arrived.x - seen.moved - 6, seen.arrived.y + 1)).toBeLessThan(0.35);
    expect((await exited).status).toBe(0);
  });

  it("runs the example, which stops short of the obstacle", async () => {
    const { port } = await runWithServices("robot-bike", "--set", "start=100");
    expect(await python("examples/brake_for_obstacle.py", port)).toMatch(/^Stopped/);
    const { rpc } = await lineClient(port);
    await expect
      .poll(async () => (await rpc("bike.laser", "get_local_data")).range_list[90])
      .toSatisfy((gap) => gap > 1 && gap < 2.1);
  });
});
