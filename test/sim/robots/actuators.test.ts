import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadTexts } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { near, yard, yardText } from "./yard.ts";

describe("a waypoint", () => {
  it("is reached from any side, at any speed", SLOW, async () => {
    const { simulation, read, call } = await yard();
    const goal = fc.tuple(
      fc.integer({ min: -70, max: -50 }),
      fc.integer({ min: -10, max: 10 }),
      fc.integer({ min: 1, max: 12 }),
    );
    const property = fc.property(goal, ([x, y, speed]) => {
      call("simulation", "set_object_position", "bike", [-60, 0, 0]);
      const going = simulation.call("bike.waypoint", "goto", x, y, 0, 0.1, speed);
      simulation.step(6 + 15 / speed);
      expect(going).toMatchObject({ status: "SUCCESS", value: "Arrived" });
      expect(Math.hypot(read("pose").x - x, read("pose").y - y)).toBeLessThanOrEqual(0.1);
    });
    fc.assert(property, { seed: 8, numRuns: 20 });
  });

  it("keeps a goto pending through a stop, and gives it up for a newer one or a cancel", async () => {
    const { simulation, read, call } = await yard();
    const first = simulation.call("bike.waypoint", "goto", 10, 0, 0);
    simulation.step(1);
    expect(call("bike.waypoint", "stop")).toBe("Stop");
    simulation.step(1);
    expect([first.status, read("pose").x]).toEqual(["PENDING", near(1)]);
    expect(call("bike.waypoint", "resume")).toBe("Transit");
    const second = simulation.call("bike.waypoint", "goto", 12, 0, 0);
    simulation.step(1);
    second.cancel();
    simulation.step(1);
    expect([first.status, second.status, read("pose").x]).toEqual(["PREEMPTED", "PREEMPTED", near(2)]);
    expect(call("bike.waypoint", "get_status")).toBe("Stop");
  });
});

it("drives a car by force, forward for a negative one, and brakes it", async () => {
  const { simulation } = await yard({ bike: { type: "car", start: [-80, -5] } });
  simulation.publish("bike.steer_force", { steer: 0, force: -3000, brake: 0 });
  simulation.step(1);
  expect(simulation.roadUser("bike").speed).toBeCloseTo((3000 - 1400 * 9.81 * 0.012) / 1450, 2);
  simulation.publish("bike.steer_force", { steer: 0.3, force: 0, brake: 1000 });
  simulation.step(4);
  expect(simulation.roadUser("bike").speed).toBe(0);
  expect(simulation.roadUser("bike").heading).toBeGreaterThan(0.2);
});

it("teleports with no velocity, and stands while its dynamics are off", async () => {
  const { simulation, read, call } = await yard();
  call("bike.teleport", "translate", -0.5, 1);
  call("bike.teleport", "rotate", 0, 0, Math.PI);
  call("bike.v_omega", "set_speed", 1, 0);
  call("simulation", "suspend_dynamics");
  simulation.step(0.02);
  expect(read("pose")).toMatchObject({ x: -0.5, y: 1 });
  expect(read("velocity").world_linear_velocity).toEqual([0, 0, 0]);
  call("simulation", "restore_dynamics");
  simulation.step(1);
  const [children, position, quaternion] = call("simulation", "get_scene_objects").bike;
  expect([position, Math.abs(quaternion[2])]).toEqual([near([-1.5, 1, 0]), near(1)]);
  expect(children["bike.laser"][1]).toEqual(near([-1.5, 1, 1]));
});

it("offers an asynchronous service through an overlay of its own name", async () => {
  const properties = {
    back: { service: "goto", parameters: ["x"], arguments: ["x", 0, 0, 0.01, 4] },
    state: "get_status",
  };
  const { simulation, call } = await yard({
    bike: { actuators: [{ name: "way", type: "waypoint", overlays: [{ type: "alias", name: "pilot", properties }] }] },
  });
  const going = simulation.call("bike.pilot", "back", -4);
  expect(call("bike.pilot", "state")).toBe("Transit");
  simulation.step(6);
  expect([going.status, simulation.roadUser("bike").x]).toEqual(["SUCCESS", near(-4, 1)]);
  expect(() => call("bike.pilot", "back")).toThrow("wrong # of parameters");
});

it("keeps the height and tilt that a robot without dynamics is given, until they are restored", async () => {
  const { simulation, call, read } = await yard();
  call("simulation", "set_object_dynamics", "bike", false);
  call("simulation", "set_object_position", "bike", [5, 5, 3], [1, 0.2, 0.3]);
  call("bike.teleport", "rotate", 0.25, 0.25);
  simulation.step(0.1);
  expect(read("pose")).toMatchObject({ z: 3, roll: near(1.25), pitch: near(0.45), yaw: near(0.3) });
  call("simulation", "restore_dynamics");
  simulation.step(3);
  expect(read("pose")).toMatchObject({ x: near(5), z: near(0, 2), roll: near(0), pitch: near(0, 2), yaw: near(0.3) });
});

describe("the services of the world", () => {
  it("spawn a car that stops behind a standing robot", async () => {
    // One lane, so that there is no way past.
    const roads = [{ id: "main", points: [-100, 200].map((x) => [x, 0]), oneWay: true }];
    const { simulation, call } = await yard({ roads, bike: { type: "car", start: [-20, 0] }, traffic: undefined });
    expect(call("world", "spawn_vehicle", "follower", [-90, 0], [150, 0])).toBe("follower");
    const events = simulation.step(25);
    const { x, speed } = simulation.roadUser("follower");
    expect(events.filter(({ type }) => type === "collision")).toEqual([]);
    const gap = -20 - simulation.roadUser("bike").length - x;
    expect(speed).toBeLessThan(0.05);
    expect(gap).toBeGreaterThan(1);
    expect(gap).toBeLessThan(10);
    expect(() => call("world", "spawn_vehicle", "lost", [0, 900], [150, 0])).toThrow("start: is more than 30 m");
  });

  it("read and set lights, fire a trigger and mark an event", async () => {
    const roads = [
      {
        id: "main",
        points: [
          [-100, 0],
          [200, 0],
        ],
      },
      {
        id: "side",
        points: [
          [100, -80],
          [100, 80],
        ],
      },
    ];
    const crossings = [{ id: "x", at: [100, 0], lights: { manual: { main: 0, side: 0 } } }];
    const { simulation, call } = await yard({
      roads,
      crossings,
      triggers: [{ id: "late", time: 999, do: [{ mark: "fired" }] }],
    });
    const [road, signals] = Object.entries(call("world", "get_light_roads", "x"))[0];
    expect(call("world", "get_lights").x[signals[0]]).toBe("r");
    call("world", "set_light", "x", road, 1);
    expect(simulation.lights().x[signals[0]]).toMatch(/g/i);
    call("world", "fire_trigger", "late");
    call("world", "mark_event", "by hand");
    const marks = simulation.step(1).filter(({ type }) => type === "mark");
    expect(marks.map(({ text }) => text)).toEqual(["fired", "by hand"]);
    expect(() => call("world", "fire_trigger", "lat")).toThrow('did you mean "late"');
  });
});

it("lists every fault of a robot with its line, and the known names", async () => {
  const sensors = [
    { name: "a", type: "sonar" },
    { name: "a", type: "laser_scanner", properties: { laser_rang: 3 }, modifiers: ["blur", "utm"], streams: ["ros"] },
  ];
  const error = await loadTexts({ "yard.scenario.yaml": yardText({ bike: { sensors } }) }).catch((thrown) => thrown);
  for (const fault of [
    /yaml:\d+:\d+: .*no sensor type "sonar"; choose from pose, velocity/,
    /"a" is taken/,
    /did you mean "laser_range"/,
    /no modifier type "blur"; choose from pose_noise/,
    /utm needs a map/,
    /no stream type "ros" here; choose from socket, file/,
  ]) {
    expect(error.message).toMatch(fault);
  }
});
