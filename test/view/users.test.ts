import { Box3, Matrix4, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { Signal } from "../../components/road-user.ts";
import { KINDS, SHAPES } from "../../src/model/vehicles/kinds.ts";
import { switchesOf } from "../../src/view/users/appearance.ts";
import { CROWD_BUDGETS } from "../../src/view/users/crowd.ts";
import { Switch } from "../../src/view/users/finishes.ts";
import { MODELS } from "../../src/view/users/models.ts";
import { HEAD } from "../../src/view/users/people-models.ts";
import { Trail } from "../../src/view/users/trail.ts";
import { sectionPlacing } from "../../src/view/users/vehicles.ts";
import { crowdedStreets, frameUser, USUAL_SIZES } from "./frame-users.ts";
import { drawnLoad, drawnMeshes, startView } from "./support.ts";

function show(users, options) {
  const view = startView(options);
  view.receive(0, users);
  view.render();
  return view;
}

/** The bounds of everything solid that is drawn more than 10 m to the rider's left. */
function boundsBeside({ world }) {
  const bounds = new Box3();
  for (const mesh of drawnMeshes(world).filter(({ material }) => !material.transparent)) {
    const position = mesh.geometry.getAttribute("position");
    for (let instance = 0; instance < mesh.count; instance++) {
      const matrix = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * instance);
      for (let at = 0; at < position.count; at++) {
        const point = new Vector3().fromBufferAttribute(position, at).applyMatrix4(matrix).add(mesh.parent.position);
        if (point.y > 10) bounds.expandByPoint(point);
      }
    }
  }
  return bounds;
}

const beside = (shape, fields) =>
  boundsBeside(show([frameUser(1, "bicycle"), frameUser(2, shape, { x: 20, y: 15, ...fields })]));

describe("models", () => {
  const vehicles = SHAPES.filter((shape) => !KINDS[shape].isOnFoot);

  it.each(
    vehicles.flatMap((shape) => [
      [shape, 1],
      [shape, 0.8],
    ]),
  )("a %s of %f times the usual size fills its body", (shape, scale) => {
    const [length, width, height] = USUAL_SIZES[shape].map((size) => size * scale);
    const { min, max } = beside(shape, { length, width, height, speed: 3 });
    const near = (value, wanted, slack) => expect(Math.abs(value - wanted)).toBeLessThan(slack);
    near(max.x, 20, 0.05);
    near(min.x, 20 - length, 0.06);
    near(min.z, 0, 0.02);
    near(max.z, height, 0.06 * height);
    // Only mirrors stand out.
    near(max.y, 15 + width / 2, 0.11);
    near(min.y, 15 - width / 2, 0.11);
  });

  it.each([1.2, 1.9])("a walker of %f m is that tall", (height) => {
    const { min, max } = beside("pedestrian", { height });
    expect(min.z).toBeCloseTo(0, 1);
    expect(max.z).toBeCloseTo(height, 1);
  });

  it("an open door reaches about a metre into the road, on its own side only", () => {
    const { min, max } = beside("car", { signals: Signal.leftDoor });
    expect(max.y - 15.9).toBeGreaterThan(0.8);
    expect(max.y - 15.9).toBeLessThan(1.2);
    expect(min.y).toBeGreaterThan(13.99);
  });

  it.each([
    [false, 0.37],
    [true, -0.37],
  ])(
    "a car nearby has its driver towards the middle of the road (left-hand: %s), unless parked",
    (leftHand, offset) => {
      const headsBeside = (speed) => {
        const car = frameUser(2, "car", { x: 10, y: 4, speed });
        const { world } = show([frameUser(1, "bicycle"), car], { scene: { network: { leftHand } } });
        const corners = HEAD.build().getAttribute("position").count;
        const heads = drawnMeshes(world).find(({ geometry }) => geometry.getAttribute("position").count === corners);
        return Array.from({ length: heads.count - 1 }, (_, at) => heads.instanceMatrix.array[16 * (at + 1) + 13] - 4);
      };
      expect(headsBeside(5)).toEqual([expect.closeTo(offset, 1)]);
      expect(headsBeside(0)).toEqual([]);
    },
  );

  it("cars come in several shapes", () => {
    expect(new Set([0, 1, 2, 3].map((variety) => MODELS.car.sections(4.5, 1.5, variety)[0].model)).size).toBe(4);
  });

  it("a child is as tall as its body, with a large head for that", () => {
    const { min, max } = beside("child");
    expect(min.z).toBeCloseTo(0, 2);
    expect(max.z).toBeCloseTo(1.22, 1);
    const corners = HEAD.build().getAttribute("position").count;
    const headsTall = (shape) => {
      const { world } = show([frameUser(1, "bicycle"), frameUser(2, shape, { x: 5 })]);
      const heads = drawnMeshes(world).find(({ geometry }) => geometry.getAttribute("position").count === corners);
      return USUAL_SIZES[shape][2] / (0.23 * heads.instanceMatrix.array[16 + 10]);
    };
    expect(headsTall("child")).toBeCloseTo(5.5, 1);
    expect(headsTall("pedestrian")).toBeCloseTo(7.6, 1);
  });

  it("indicators flash, and head lamps come on in the dark", () => {
    const lit = [0.1, 0.5].map((time) => switchesOf(Signal.leftIndicator, time, false));
    expect(lit).toEqual([Switch.left, 0]);
    expect(switchesOf(0, 0, true) & Switch.head).toBe(Switch.head);
  });
});

describe("long vehicles", () => {
  it.each([0.2, 2.2])("keep a tram's joints on a curve of 20 m radius, in steps of %f m with rests between", (step) => {
    const trail = new Trail();
    let front;
    for (let angle = 0; angle < 2; angle += step / 20) {
      front = { x: 20 * Math.sin(angle), y: -20 * Math.cos(angle), z: 0, heading: angle, pitch: 0 };
      for (let frame = 0; frame < 3; frame++) trail.follow(front, 30);
    }
    const sections = MODELS.tram.sections(30);
    expect(sections).toHaveLength(4);
    for (const section of sections) {
      const { x, y, heading } = sectionPlacing(front, section, trail);
      for (const joint of section.guides) {
        expect(Math.hypot(x - joint * Math.cos(heading), y - joint * Math.sin(heading))).toBeCloseTo(20, 1);
      }
    }
  });
});

describe("the budget", () => {
  it.each(["low", "medium", "high"])("holds on %s, by night, however many there are", (quality) => {
    for (const count of [1000, 5000]) {
      const { drawCalls, triangles } = drawnLoad(show(crowdedStreets(count), { quality, darkness: 1 }).world);
      expect(drawCalls).toBeLessThanOrEqual(55);
      expect(triangles).toBeLessThanOrEqual(CROWD_BUDGETS[quality].triangles);
      expect(triangles).toBeGreaterThan(CROWD_BUDGETS[quality].triangles / 2);
    }
  });

  it("shrinks where the map takes more", () => {
    const view = startView({ quality: "low" });
    view.world.stage.renderer.info.render.triangles = 48_000;
    view.receive(0, crowdedStreets(1000));
    view.render();
    expect(48_000 + drawnLoad(view.world).triangles).toBeLessThanOrEqual(60_000);
    expect(drawnLoad(view.world).triangles).toBeGreaterThan(10_000);
  });

  it("is not spent on what lies behind the camera", () => {
    const [ahead, behind, none] = [[60], [-60], []].map(
      (places) =>
        drawnLoad(show([frameUser(1, "bicycle"), ...places.map((x) => frameUser(2, "car", { x }))]).world).triangles,
    );
    expect(behind).toBe(none);
    expect(ahead).toBeGreaterThan(none);
  });
});
