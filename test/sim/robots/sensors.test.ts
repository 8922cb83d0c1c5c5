import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compose, relativeTo } from "../../../src/sim/robots/devices/frame.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { near, yard } from "./yard.ts";

const DEGREE = Math.PI / 180;

describe("the laser scanner", () => {
  it("measures a wall and a car as geometry says, and misses with the full range", async () => {
    const { range_list: ranges, point_list: points } = (await yard()).read("laser");
    const expected = Array.from({ length: 181 }, (_, ray) => {
      const angle = (ray - 90) * DEGREE;
      if (Math.abs(20 * Math.tan(angle)) <= 1) return 20 / Math.cos(angle);
      return angle > 0 ? Math.min(10 / Math.sin(angle), 30) : 30;
    });
    expect(ranges.slice(0, 180)).toEqual(near(expected.slice(0, 180), 5));
    expect([points[0], points[90], points[135]]).toEqual(
      near(
        [
          [0, 0, 0],
          [20, 0, 0],
          [10, 10, 0],
        ],
        5,
      ),
    );
  });

  it("follows its mounting and its properties", async () => {
    const beam = { type: "laser_scanner", properties: { scan_window: 0 } };
    const sensors = [
      { ...beam, name: "left", position: [5, 1, 1], rotation: [0, 0, 90] },
      { ...beam, name: "high", position: [0, 0, 2] },
      { ...beam, name: "down", position: [0, 0, 2], rotation: [0, 3, 0] },
    ];
    const { simulation, read, call } = await yard({ bike: { sensors } });
    expect(["left", "high", "down"].map((name) => read(name).range_list)).toEqual(
      near([[9], [30], [20 / Math.cos(3 * DEGREE)]], 5),
    );
    call("bike.left", "set_property", "laser_range", 5);
    simulation.step(0.1);
    expect(read("left").range_list).toEqual([5]);
    expect(call("bike.left", "get_configurations").configurations).toMatchObject({
      laser_range: 5,
      object_to_robot: { translation: [5, 1, 1] },
    });
    expect(call("bike.left", "get_properties").properties.laser_range[0]).toBe(5);
    expect(() => call("bike.left", "set_property", "resolution", 0)).toThrow("resolution");
  });
});

it("gives pose, velocity, odometry and position on a circle", async () => {
  const { simulation, read, call } = await yard({ bike: { type: "car", start: [-50, 0], heading: 0 } });
  call("bike.v_omega", "set_speed", 2, 0.5);
  simulation.step(2);
  const [ahead, left] = [4 * Math.sin(1), 4 * (1 - Math.cos(1))];
  expect(read("pose")).toMatchObject({
    x: near(-50 - left, 4),
    y: near(ahead, 4),
    yaw: near(Math.PI / 2 + 1),
    timestamp: 2,
  });
  expect(read("gps")).toEqual({ x: read("pose").x, y: read("pose").y, z: 0, timestamp: 2 });
  expect(read("odometry")).toMatchObject({
    x: near(ahead, 4),
    y: near(left, 4),
    yaw: near(1),
    vx: near(2, 4),
    wz: near(0.5),
  });
  expect(read("velocity")).toMatchObject({
    linear_velocity: near([2, 0, 0], 1),
    angular_velocity: near([0, 0, 0.5]),
    world_linear_velocity: near([-2 * Math.sin(1), 2 * Math.cos(1), 0], 1),
  });
});

it("runs each sensor at its own frequency, until it is deactivated", async () => {
  const { simulation, read, call } = await yard({ bike: { sensors: [{ name: "pose", type: "pose", frequency: 30 }] } });
  const stamps = new Set();
  for (let tick = 0; tick < 300; tick++) {
    simulation.step();
    stamps.add(read("pose").timestamp);
  }
  expect(stamps.size).toBe(91);
  call("simulation", "deactivate", "bike.pose");
  simulation.step(1);
  expect(read("pose").timestamp).toBe(3);
  call("simulation", "activate", "bike.pose");
  simulation.step(1);
  expect(read("pose").timestamp).toBe(5);
});

it("tells who is near, who is in sight and what it touches", async () => {
  const others = [
    ["behind", 30, 0],
    ["beside", 0, -8],
    ["beyond", 20, 25],
    ["far", 150, -20],
  ];
  const { simulation, read, call } = await yard({
    robots: others.map(([name, x, y]) => ({ name, start: [x, y], heading: 90 })),
  });
  expect(read("proximity").near_objects).toEqual({ car: near(25), behind: 30, beside: 8, beyond: Math.hypot(20, 25) });
  expect(others.map(([name]) => call("communication", "distance_and_view", "bike", name)[1])).toEqual([
    false,
    true,
    false,
    true,
  ]);
  expect(read("collision")).toMatchObject({ collision: false, objects: "" });
  call("bike.v_omega", "set_speed", 5, 0);
  simulation.step(5);
  expect(read("collision")).toMatchObject({ collision: true, objects: "car" });
  expect(read("pose").x).toBeCloseTo(20, 1);
});

describe("modifiers", () => {
  const noisy = async (seed, properties) => {
    const sensors = [{ name: "pose", type: "pose", frequency: 100, modifiers: [{ type: "pose_noise", properties }] }];
    const { simulation, read } = await yard({ bike: { sensors } }, { seed });
    return Array.from({ length: 2000 }, () => simulation.step() && read("pose"));
  };
  const deviation = (poses, field) => Math.sqrt(poses.reduce((sum, pose) => sum + pose[field] ** 2, 0) / poses.length);

  it("add seeded noise of the stated size", async () => {
    const poses = await noisy(1);
    expect([deviation(poses, "x") / 0.05, deviation(poses, "roll") / 0.0873]).toEqual(near([1, 1], 1));
    expect(await noisy(1)).toEqual(poses);
    const flat = await noisy(2, { _2D: true });
    expect([deviation(flat, "z"), deviation(flat, "pitch")]).toEqual([0, 0]);
    expect(flat[0].x).not.toBe(poses[0].x);
  });

  it("turn to north, east and down, and back for an actuator", async () => {
    const sensors = [{ name: "pose", type: "pose", position: [0, 0, 1], modifiers: ["ned"] }];
    const { simulation, read } = await yard({
      bike: { sensors, actuators: [{ name: "jump", type: "teleport", modifiers: ["ned"] }] },
    });
    simulation.publish("bike.jump", { x: -7, y: 3, yaw: 0 });
    simulation.step(0.1);
    expect(simulation.roadUser("bike")).toMatchObject({ x: 3, y: -7, heading: near(Math.PI / 2) });
    expect(read("pose")).toMatchObject({ x: -7, y: 3, z: -1, yaw: near(0) });
  });
});

describeWith(["shared"], "a robot on a map with a projection", () => {
  it("gives degrees and UTM metres, and rides to a place in degrees", async () => {
    const sensors = [
      { name: "raw", type: "gps", properties: { level: "raw" } },
      { name: "degrees", type: "pose", modifiers: ["geodetic"] },
      { name: "grid", type: "pose", modifiers: ["utm"] },
    ];
    const { simulation, read } = await yard({
      sumo: sharedPath("corpus/edge-cases/geo-polygons/geo-polygons.net.xml"),
      ...{ roads: undefined, scenery: undefined, traffic: undefined },
      bike: {
        start: [138.11, -10.89],
        sensors,
        actuators: [{ name: "jump", type: "teleport", modifiers: ["geodetic"] }],
      },
    });
    expect(read("raw")).toMatchObject({ longitude: near(8.752), latitude: near(51.7199), altitude: 0 });
    expect(read("degrees")).toMatchObject({ x: near(8.752), y: near(51.7199) });
    simulation.publish("bike.jump", { x: 8.7505, y: 51.7202 });
    simulation.step(0.1);
    expect(simulation.roadUser("bike")).toMatchObject({ x: near(34.61, 1), y: near(22.83, 1) });
    expect(read("grid")).toMatchObject({ x: near(482765.12, 1), y: near(5729948.26, 1) });
  });
});

it("undoes any mounting", () => {
  const angle = fc.double({ min: -1.4, max: 1.4, noNaN: true });
  const pose = fc.record({ x: angle, y: angle, z: angle, yaw: angle, pitch: angle, roll: angle });
  const property = fc.property(pose, pose, (base, local) => {
    const expected = Object.fromEntries(Object.entries(local).map(([field, value]) => [field, near(value, 5)]));
    expect(relativeTo(base, compose(base, local))).toEqual(expected);
  });
  fc.assert(property, { seed: 7 });
});

it("refuses more sensors than a run could read", async () => {
  const sensors = Array.from({ length: 100 }, (_, at) => ({ name: `s${at}`, type: "pose" }));
  const robots = Array.from({ length: 100 }, (_, at) => ({ name: `r${at}`, start: [0, 0], sensors }));
  await expect(yard({ robots })).rejects.toThrow("more than 10000 sensors and actuators");
});
