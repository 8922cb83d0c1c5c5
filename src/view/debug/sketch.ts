import { Matrix4, Raycaster, Vector2, Vector3, Vector4 } from "three";
import type { Polyline } from "../../base/geometry/polyline.ts";
import type { Point } from "../../load/roads/layout/curve.ts";
import { createPen, stroke } from "../canvas.ts";
import type { Stage } from "../stage.ts";

/** Metres before the camera at which lines are cut off. */
const NEAREST = 0.5;
const LINE_HEIGHT = 14;
const MOST_LABELS = 200;

/** Draws lines and labels at world positions, on a canvas over the picture. */
export class Sketch {
  private readonly pen = createPen("debug-layer");
  readonly canvas = this.pen.canvas;
  private readonly toClip = new Matrix4();
  private readonly size = new Vector2();
  private labels: { left: number; right: number; y: number; text: string; colour: string }[] = [];

  constructor(private readonly stage: Stage) {}

  begin(): void {
    const { camera, renderer, origin } = this.stage;
    const { canvas, pen } = this;
    const [width, height] = renderer.getSize(this.size).clone().multiplyScalar(devicePixelRatio).floor();
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "12px sans-serif", textAlign: "center", textBaseline: "middle" });
    this.toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.toClip.multiply(new Matrix4().makeTranslation(-origin.x, -origin.y, 0));
    this.labels = [];
  }

  line(points: Polyline, colour: string, width: number): void {
    this.pen.beginPath();
    for (let at = 3; at < points.length; at += 3) {
      const ends = [at - 3, at].map((from) => this.clip({ x: points[from], y: points[from + 1], z: points[from + 2] }));
      const [near, far] = ends.sort((a, b) => a.w - b.w);
      if (far.w < NEAREST) continue;
      if (near.w < NEAREST) near.lerp(far, (NEAREST - near.w) / (far.w - near.w));
      this.pen.moveTo(...this.pixel(near));
      this.pen.lineTo(...this.pixel(far));
    }
    stroke(this.pen, colour, width);
  }

  circle({ x, y, z }: Point, radius: number, colour: string): void {
    const angles = Array.from({ length: 41 }, (_, step) => (step * Math.PI) / 20);
    this.line(
      angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle), z]),
      colour,
      2,
    );
  }

  /** A label that would cover an earlier one is left out, so the most wanted come first. */
  label(spot: Point, text: string, colour: string, linesBelow = 0): void {
    const clip = this.clip(spot);
    if (clip.w < NEAREST || Math.abs(clip.x) > clip.w || Math.abs(clip.y) > clip.w) return;
    if (this.labels.length >= MOST_LABELS) return;
    const [x, top] = this.pixel(clip);
    const half = this.pen.measureText(text).width / 2 + 3;
    const box = { left: x - half, right: x + half, y: top + linesBelow * LINE_HEIGHT, text, colour };
    const covers = ({ left, right, y }: typeof box): boolean =>
      left < box.right && right > box.left && Math.abs(y - box.y) < LINE_HEIGHT - 0.5;
    if (!this.labels.some(covers)) this.labels.push(box);
  }

  /** Paints the labels, over all lines. */
  end(): void {
    const { pen } = this;
    for (const { left, right, y, text, colour } of this.labels) {
      pen.fillStyle = "rgb(16 26 36 / 82%)";
      pen.fillRect(left, y - LINE_HEIGHT / 2, right - left, LINE_HEIGHT);
      pen.fillStyle = colour;
      pen.fillText(text, (left + right) / 2, y);
    }
  }

  /** Where the line of sight through a point of the window, from -1 to 1 across and up, meets the height `z`. */
  ground(pointer: { x: number; y: number }, z: number): Point | undefined {
    const { camera, origin } = this.stage;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(pointer.x, pointer.y), camera);
    const reach = (z - caster.ray.origin.z) / caster.ray.direction.z;
    if (!(reach > 0 && reach < camera.far)) return undefined;
    return caster.ray.at(reach, new Vector3()).add(new Vector3(origin.x, origin.y, 0));
  }

  private clip({ x, y, z }: Point): Vector4 {
    return new Vector4(x, y, z, 1).applyMatrix4(this.toClip);
  }

  private pixel({ x, y, w }: Vector4): [number, number] {
    return [((1 + x / w) * this.size.x) / 2, ((1 - y / w) * this.size.y) / 2];
  }
}
