import type { Polyline } from "../../base/geometry/polyline.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import type { LiveRide, StudyMap } from "../../study/operator-messages.ts";

const COLOURS = {
  ground: "#1a2a2a",
  building: "#3a4654",
  footway: "#47535e",
  road: "#2f3b49",
  route: "#38587a",
  others: "#eef3f7",
  rider: "#ffb547",
};
/** Pixels in a metre. */
const ZOOM = { least: 1, first: 7, most: 30 };
const RIDER_RING_PIXELS = 13;
const LEAST_PIXELS = 4;
const SCALE_METRES = 20;

/** What has one colour and, unless it is filled, one width. */
interface Layer {
  path: Path2D;
  colour: string;
  width?: number;
}

/** Coordinates count from the start, because a canvas has only 32 bits for each. */
function layersOf({ lanes, junctions, buildings, start }: StudyMap): Layer[] {
  const layers = new Map<string, Layer>();
  const add = (line: Polyline, colour: string, width?: number): void => {
    const layer = layers.get(`${colour} ${width}`) ?? { path: new Path2D(), colour, width };
    layers.set(`${colour} ${width}`, layer);
    for (let at = 0; at < line.length; at += 3) {
      layer.path[at === 0 ? "moveTo" : "lineTo"](line[at] - start.x, line[at + 1] - start.y);
    }
  };
  for (const outline of buildings) add(outline, COLOURS.building);
  for (const outline of junctions) add(outline, COLOURS.road);
  for (const { shape, width, onRoute, isFootway } of lanes) {
    // The gap shows where one lane ends and the next begins.
    add(shape, isFootway ? COLOURS.footway : onRoute ? COLOURS.route : COLOURS.road, width - 0.15);
  }
  return [...layers.values()];
}

/** The ride from above, north up, with the rider in the middle. */
export class LiveMap {
  private layers: Layer[] = [];
  private start = { x: 0, y: 0 };
  private users: LiveRide["users"] = [];
  private zoom = ZOOM.first;
  private pendingDraw = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.drawSoon()).observe(canvas);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2);
    };
  }

  setMap(map: StudyMap): void {
    this.layers = layersOf(map);
    this.start = map.start;
    this.setUsers([]);
  }

  setUsers(users: LiveRide["users"]): void {
    this.users = users;
    this.drawSoon();
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.zoom * factor, ZOOM.least, ZOOM.most);
    this.drawSoon();
  }

  private drawSoon(): void {
    cancelAnimationFrame(this.pendingDraw);
    this.pendingDraw = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { canvas, start, zoom } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const centre = this.users[0] ?? start;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.transform(zoom, 0, 0, -zoom, width / 2, height / 2);
    pen.translate(start.x - centre.x, start.y - centre.y);
    for (const { path, colour, width: lineWidth } of this.layers) {
      Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth, lineJoin: "round" });
      if (lineWidth === undefined) pen.fill(path);
      else pen.stroke(path);
    }
    for (const [index, user] of this.users.entries()) this.drawUser(pen, user, index ? COLOURS.others : COLOURS.rider);
    pen.restore();
    Object.assign(pen, {
      strokeStyle: COLOURS.rider,
      fillStyle: COLOURS.others,
      lineWidth: 2,
      font: "12px sans-serif",
    });
    pen.arc(width / 2, height / 2, RIDER_RING_PIXELS, 0, 2 * Math.PI);
    pen.stroke();
    pen.fillRect(12, height - 14, SCALE_METRES * zoom, 2);
    pen.fillText(`${SCALE_METRES} m`, 12, height - 20);
  }

  private drawUser(pen: CanvasRenderingContext2D, user: LiveRide["users"][number], colour: string): void {
    pen.save();
    pen.translate(user.x - this.start.x, user.y - this.start.y);
    pen.rotate(user.heading);
    pen.fillStyle = colour;
    const [length, width] = [user.length, user.width].map((size) => Math.max(size, LEAST_PIXELS / this.zoom));
    pen.fillRect(-length, -width / 2, length, width);
    pen.restore();
  }
}
