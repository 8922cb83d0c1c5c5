import { Matrix4, Vector3 } from "three";
import { afterEach, expect, it, vi } from "vitest";
import { KINDS, SHAPES } from "../../src/model/vehicles/kinds.ts";
import { DisplayTexts, linesOf, TEXT_SLOTS } from "../../src/view/users/display-texts.ts";
import { frameUser, USUAL_SIZES } from "./frame-users.ts";
import { drawnMeshes, startView } from "./support.ts";

afterEach(() => vi.unstubAllGlobals());

/** Stands in for the page's canvas, and returns the list of what is written on it. */
function watchWriting() {
  const written = [];
  const pen = {
    ...{ resetTransform() {}, setTransform() {}, fillRect() {}, canvas: {} },
    measureText: () => ({ width: 100, actualBoundingBoxAscent: 70, actualBoundingBoxDescent: 0 }),
    fillText: (line) => written.push(line),
  };
  vi.stubGlobal("document", { createElement: () => ({ append() {}, getContext: () => pen }) });
  return written;
}

/** The matrices of all that is drawn with a `look` that passes the test. */
function drawnWith(world, test) {
  return drawnMeshes(world).flatMap(({ geometry, count, instanceMatrix }) =>
    [...Array(count).keys()]
      .filter((at) => test(geometry.getAttribute("look").array.subarray(4 * at, 4 * at + 4)))
      .map((at) => new Matrix4().fromArray(instanceMatrix.array, 16 * at)),
  );
}
const bandsIn = (world) => drawnWith(world, ([red, green, blue]) => red === 0 && green === 1 && blue === 1);
const panelsIn = (world) => drawnWith(world, (look) => look[3] >= 200);

it.each(SHAPES.filter((shape) => !KINDS[shape].isOnFoot))(
  "a %s shows a display to the front and both sides",
  (shape) => {
    const written = watchWriting();
    const view = startView({ quality: "low" });
    const users = [frameUser(1, "bicycle"), frameUser(2, shape, { x: 25, heading: Math.PI })];
    view.receive(0, users, { displays: new Map([[2, { band: 0x00ffff, text: "GO" }]]) });
    view.render();
    expect(written).toEqual(["GO"]);
    expect(bandsIn(view.world)).not.toEqual([]);
    const panels = panelsIn(view.world);
    const facings = panels.map((panel) => new Vector3(0, 0, 1).transformDirection(panel).toArray());
    expect(facings).toEqual(
      [
        [-1, 0, 0],
        [0, -1, 0],
        [0, 1, 0],
      ].map((axis) => axis.map((value) => expect.closeTo(value))),
    );
    const breadth = 2 * new Vector3().setFromMatrixColumn(panels[0], 0).length();
    expect(breadth).toBeGreaterThan(0.89 * USUAL_SIZES[shape][1]);
    view.world.feed.paused = true;
    view.receive(1, users);
    view.render();
    expect([bandsIn(view.world), panelsIn(view.world)]).toEqual([[], []]);
  },
);

it.each([
  ["GO", ["GO"]],
  ["GO AHEAD", ["GO AHEAD"]],
  ["WAITING FOR YOU", ["WAITING", "FOR YOU"]],
  [" I  SEE\nYOU ", ["I SEE", "YOU"]],
  ["Vorfahrtsverzich", ["Vorfahrtsverzich"]],
])("%j is set in the largest letters", (text, lines) => {
  expect(linesOf(text)).toEqual(lines);
});

it("a text is painted once, and keeps its slot while it is in the picture", () => {
  const written = watchWriting();
  const texts = new DisplayTexts();
  const slots = [...Array(TEXT_SLOTS).keys()];
  expect([...slots, 3, "more"].map((text) => texts.slotOf(String(text)))).toEqual([...slots, 3, undefined]);
  texts.nextPicture();
  expect(["0", "more"].map((text) => texts.slotOf(text))).toEqual([0, 1]);
  expect(written).toEqual([...slots.map(String), "more"]);
});
