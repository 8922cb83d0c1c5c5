import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { Signal } from "../../components/road-user.ts";
import { wrapAngle } from "../../src/base/geometry/angles.ts";
import { Shape } from "../../src/model/vehicles/kinds.ts";
import { SlowFrameWatch } from "../../src/view/quality.ts";
import { emptyRoad } from "../support/straight-road.ts";
import { frameUser } from "./frame-users.ts";
import { startView } from "./support.ts";

/** Sends and draws 50 frames a second, for the users at each time. */
function ride(view, from, to, usersAt, fields = {}) {
  for (let frame = from * 50; frame < to * 50; frame++) {
    view.receive(frame / 50, usersAt(frame / 50), fields);
    view.render();
  }
}

const rider = (fields) => frameUser(1, "bicycle", fields);
const entityOf = ({ world }, serial) => world.entitiesBySerial.get(serial);
const forwardOf = ({ world }) => new Vector3(0, 0, -1).transformDirection(world.stage.camera.matrixWorld);

describe("blending", () => {
  it("puts a car between its frames, and turns it the short way through west", () => {
    const view = startView();
    const { Pose } = view.world.components;
    for (let frame = 0; frame < 50; frame++) {
      const heading = wrapAngle(Math.PI - 0.25 + frame * 0.01);
      view.receive(frame / 50, [rider(), frameUser(2, "car", { x: frame * 0.2, speed: 10, heading })]);
      for (const dt of [0.007, 0.013]) {
        view.render(dt);
        const { time } = view.world.feed.playback;
        expect(Pose.x[entityOf(view, 2)]).toBeCloseTo(10 * time, 4);
        expect(wrapAngle(Pose.heading[entityOf(view, 2)] - (Math.PI - 0.25 + time / 2))).toBeCloseTo(0, 4);
      }
    }
  });

  it("keeps up at five frames a second", () => {
    const view = startView();
    for (let frame = 0; frame < 200; frame++) {
      view.world.now = frame / 50;
      view.receive(frame / 50, [rider(), frameUser(2, "car", { x: frame * 0.2, speed: 10 })]);
      if (frame % 10 !== 9) continue;
      view.runner.run(frame, 0.2);
      const behind = frame * 0.2 - view.world.components.Pose.x[entityOf(view, 2)];
      expect(Math.abs(behind)).toBeLessThan(10 * 0.16);
    }
  });

  it("does not slide a rider who was put back at the start", () => {
    const view = startView();
    for (let frame = 0; frame < 30; frame++) {
      view.receive(frame / 50, [rider({ x: frame < 20 ? 80 : 0 })]);
      view.render(0.011);
      expect([0, 80]).toContain(view.world.components.Pose.x[entityOf(view, 1)]);
      view.render(0.009);
    }
  });

  it("drops who has left, and takes a reused serial for someone new", () => {
    const view = startView();
    ride(view, 5, 6, () => [rider(), frameUser(2, "car"), frameUser(3, "bus")]);
    ride(view, 0, 1, () => [rider(), frameUser(2, "pedestrian")]);
    expect([...view.world.entitiesBySerial.keys()].sort()).toEqual([1, 2]);
    expect(view.world.components.Seen.shape[entityOf(view, 2)]).toBe(Shape.pedestrian);
  });
});

describe("moving parts", () => {
  it("turns the cranks under power, and levels them while coasting", () => {
    const view = startView();
    const crank = () => view.world.components.Rig.crankAngle[entityOf(view, 1)];
    ride(view, 0, 4, (time) => [rider({ x: 5 * time, speed: 5 })], { power: 1 });
    const cadence = ((crank() - 1) / (2 * Math.PI) / 4) * 60;
    expect(cadence).toBeGreaterThan(55);
    expect(cadence).toBeLessThan(90);
    ride(view, 4, 7, (time) => [rider({ x: 5 * time, speed: 5 })]);
    expect(Math.sin(crank())).toBeCloseTo(0, 2);
  });

  it("leans and steers a cyclist of the traffic as its curve demands", () => {
    const view = startView();
    const onCircle = (time) => ({
      x: 10 * Math.sin(time / 2),
      y: -10 * Math.cos(time / 2),
      heading: time / 2,
      speed: 5,
    });
    ride(view, 0, 3, (time) => [rider(), frameUser(2, "bicycle", onCircle(time))]);
    const { Rig } = view.world.components;
    expect(Rig.lean[entityOf(view, 2)]).toBeCloseTo(Math.atan(25 / 10 / 9.81), 2);
    expect(Rig.steer[entityOf(view, 2)]).toBeCloseTo(0.1, 2);
  });

  it("opens the kerbside doors of a bus that stands at a stop, and of nobody else", async () => {
    const { network } = await emptyRoad();
    const view = startView({ scene: { network, places: [{ kind: "busStop", lane: 0, startPos: 40, endPos: 60 }] } });
    const users = [
      frameUser(2, "bus", { x: 60 }),
      frameUser(3, "bus", { x: 90 }),
      frameUser(4, "bus", { x: 50, speed: 2 }),
      frameUser(5, "car", { x: 45 }),
    ];
    ride(view, 0, 1, () => [rider(), ...users]);
    const { left, right } = view.world.components.Doors;
    expect(users.map(({ serial }) => right[entityOf(view, serial)])).toEqual([1, 0, 0, 0]);
    expect(left[entityOf(view, 2)]).toBe(0);
  });

  it("swings a door open and shut", () => {
    const view = startView();
    const { Doors } = view.world.components;
    const users = (time) => [rider(), frameUser(2, "car", { signals: time >= 1 && time < 2 ? Signal.leftDoor : 0 })];
    const openings = [1, 1.2, 2, 3].map((until, at, all) => {
      ride(view, all[at - 1] ?? 0, until, users);
      return Doors.left[entityOf(view, 2)];
    });
    expect(openings).toEqual([0, expect.closeTo(0.5, 0.6), 1, 0]);
    expect(Doors.right[entityOf(view, 2)]).toBe(0);
  });
});

describe("cameras", () => {
  const north = () => [rider({ x: 500_020, y: 5_700_000, heading: Math.PI / 2 })];
  const origin = { x: 500_000, y: 5_700_000 };

  it("looks along the heading from the saddle, and back over the left shoulder", () => {
    const view = startView({ origin });
    ride(view, 0, 0.1, north);
    expect(new Vector3().setFromMatrixPosition(view.world.stage.camera.matrixWorld).toArray()).toEqual([
      expect.closeTo(20, 5),
      expect.closeTo(-1.35, 5),
      expect.closeTo(1.55, 5),
    ]);
    expect(forwardOf(view).y).toBeCloseTo(1);
    view.world.viewer.shoulderCheck = 1;
    ride(view, 1, 2, north);
    expect(forwardOf(view).x).toBeLessThan(-0.5);
    expect(forwardOf(view).y).toBeLessThan(-0.5);
  });

  it("joins a side screen's picture to the main one's at the same height", () => {
    const [main, right] = [undefined, 60].map((sideYaw) => startView({ origin, fieldOfView: 60, sideYaw }));
    const seam = new Vector3(20 + 50 * Math.sin(Math.PI / 6), -1.35 + 50 * Math.cos(Math.PI / 6), 4);
    const [onMain, onRight] = [main, right].map((view) => {
      ride(view, 0, 0.1, north);
      return seam.clone().project(view.world.stage.camera);
    });
    expect([onMain.x, onRight.x, onMain.y - onRight.y]).toEqual([1, -1, 0].map((value) => expect.closeTo(value, 4)));
  });

  it("puts the free camera where a program asks, and tells the host where it looks until it is left", () => {
    const view = startView({ origin, camera: "free", freePosition: { x: 500_300, y: 5_700_040, z: 25 } });
    ride(view, 0, 0.5, north);
    const eye = new Vector3().setFromMatrixPosition(view.world.stage.camera.matrixWorld);
    expect(eye.distanceTo(new Vector3(300, 40, 25))).toBeLessThan(1e-6);
    expect(view.sent.at(-1).place.y).toBeCloseTo(5_700_040);
    view.world.viewer.camera = "rider";
    view.render();
    expect(view.sent.at(-1)).toEqual({ type: "focus" });
  });
});

describe("the watch on slow frames", () => {
  const trips = (durations) => {
    const watch = new SlowFrameWatch();
    return durations.some((dt) => watch.isTooSlow(dt));
  };

  it("trips at 20 frames a second, but not at 30, nor for a hitch", () => {
    expect(trips(Array(100).fill(1 / 20))).toBe(true);
    expect(trips(Array(300).fill(1 / 30))).toBe(false);
    expect(trips([2, 30, 1, ...Array(300).fill(1 / 60)])).toBe(false);
  });
});
