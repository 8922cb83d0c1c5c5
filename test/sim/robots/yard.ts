import { join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { loadSimulation } from "../../../src/app/library.ts";
import { scratchFolder } from "../../support/cli.ts";

/** A road along y = 0, a hall whose south wall runs along y = 10 from x = 0 to 40, and a car whose rear is at x = 20. */
export function yardText({ bike = {}, robots = [], ...rest } = {}) {
  const parts = (types) => types.map((type) => ({ name: type, type }));
  const robot = {
    name: "bike",
    start: [0, 0],
    heading: 90,
    sensors: [
      ...parts(["pose", "velocity", "odometry", "gps", "proximity", "collision"]),
      { name: "laser", type: "laser_scanner", position: [0, 0, 1] },
    ],
    actuators: parts(["v_omega", "waypoint", "steer_force", "teleport"]),
  };
  return stringify({
    version: 1,
    roads: [
      {
        id: "main",
        points: [
          [-100, 0],
          [200, 0],
        ],
      },
    ],
    scenery: { fill: false, buildings: [{ at: [20, 15], size: [40, 10], height: 6 }] },
    traffic: {
      parked: [{ id: "car", at: [22.5, 0], heading: 90, type: "box" }],
      types: { box: { length: 5, width: 2, height: 1.5 } },
    },
    robots: [{ ...robot, ...bike }, ...robots],
    ...rest,
  });
}

export const yardFile = (options) =>
  join(scratchFolder({ "yard.scenario.yaml": yardText(options) }), "yard.scenario.yaml");

export async function yard(options, loadOptions) {
  const simulation = await loadSimulation(yardFile(options), loadOptions);
  const read = (sensor, robot = "bike") => simulation.call(`${robot}.${sensor}`, "get_local_data").value;
  return { simulation, read, call: (...request) => simulation.call(...request).value };
}

export const near = (value, digits = 6) =>
  typeof value === "number" ? expect.closeTo(value, digits) : value.map((each) => near(each, digits));
