import { clamp } from "../../base/geometry/scalar.ts";
import { byId } from "../../view/dom.ts";
import type { Viewer } from "../../view/viewer.ts";

/** Radians for a drag across the whole window. */
const DRAG_TURN = 5;
const STILL_MS = 2500;

/** Dragging looks around and the wheel zooms. A pointer that rests takes the toolbar out of sight with it. */
export function listenToPointer(viewer: Viewer): void {
  const picture = byId("picture");
  let last = { x: 0, y: 0 };
  let stillTimer: ReturnType<typeof setTimeout> | undefined;
  picture.onpointerdown = ({ pointerId, clientX: x, clientY: y }) => {
    picture.setPointerCapture(pointerId);
    viewer.dragging = true;
    last = { x, y };
  };
  picture.onlostpointercapture = () => {
    viewer.dragging = false;
  };
  picture.onpointermove = ({ clientX: x, clientY: y }) => {
    viewer.pointer = { x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight };
    if (!viewer.dragging) return;
    viewer.turn -= ((x - last.x) / innerWidth) * DRAG_TURN;
    viewer.tilt = clamp(viewer.tilt - ((y - last.y) / innerWidth) * DRAG_TURN, -1, 0.6);
    last = { x, y };
  };
  picture.onpointerleave = () => {
    viewer.pointer = undefined;
  };
  const zoom = ({ deltaY }: WheelEvent): void => {
    viewer.zoom = clamp(viewer.zoom * 1.12 ** clamp(deltaY / 100, -2, 2), 0.1, 12);
  };
  picture.addEventListener("wheel", zoom, { passive: true });
  const stir = (): void => {
    clearTimeout(stillTimer);
    document.body.classList.remove("pointer-still");
    stillTimer = setTimeout(() => document.body.classList.add("pointer-still"), STILL_MS);
  };
  addEventListener("pointermove", stir);
  stir();
}
