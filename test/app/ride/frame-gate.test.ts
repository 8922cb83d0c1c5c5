import { expect, it } from "vitest";
import { FrameGate } from "../../../src/app/ride/frame-gate.ts";

/** A frame is told by its length. */
function gateTo(delivered) {
  const gate = new FrameGate((message) => delivered.push(message.byteLength ?? message));
  return { gate, frame: (length) => gate.send(new ArrayBuffer(length)) };
}

it("gives a slow view the newest frame and state, and every event", () => {
  const delivered = [];
  const { gate, frame } = gateTo(delivered);
  for (const tick of [1, 2, 3]) {
    frame(tick);
    gate.send({ type: "events", events: [tick] });
    if (tick > 1) gate.send({ type: "debug", debug: tick });
  }
  expect(delivered.splice(0)).toEqual([1, { type: "events", events: [1] }]);
  expect(gate.receipt()).toBe(true);
  expect(delivered).toEqual([3, { type: "events", events: [2, 3] }, { type: "debug", debug: 3 }]);
  expect([gate.receipt(), gate.receipt()]).toEqual([true, false]);
});

it("lets nothing of one scene arrive after the next", () => {
  const delivered = [];
  const { gate, frame } = gateTo(delivered);
  for (const length of [1, 2, 3]) frame(length);
  gate.send({ type: "scene" });
  frame(4);
  gate.receipt();
  expect(delivered).toEqual([1, 3, { type: "scene" }]);
  gate.receipt();
  expect(delivered.at(-1)).toBe(4);
});
