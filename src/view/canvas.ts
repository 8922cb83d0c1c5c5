import type { Polyline } from "../base/geometry/polyline.ts";
import { element } from "./dom.ts";

export type Pen = CanvasRenderingContext2D;

export function createPen(className: string, width = 1, height = width): Pen {
  return element("canvas", { className, width, height }).getContext("2d") as Pen;
}

/** Adds a line, seen from above and relative to a centre, to the pen's path. */
export function traceFlat(pen: Pen, line: Polyline, centre: { x: number; y: number }): void {
  for (let at = 0; at < line.length; at += 3) {
    pen[at === 0 ? "moveTo" : "lineTo"](line[at] - centre.x, line[at + 1] - centre.y);
  }
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke();
}

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}
