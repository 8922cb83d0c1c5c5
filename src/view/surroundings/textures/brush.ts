import { FULL_TURN } from "../../../base/geometry/angles.ts";
import { lerp } from "../../../base/geometry/scalar.ts";
import { type Random, randomStream } from "../../../base/random.ts";
import { remembered } from "../map/lookup.ts";

export type Painter = (brush: Brush) => void;

export function grey(level: number, opacity = 1): string {
  return `rgb(${level} ${level} ${level} / ${opacity})`;
}

/** How many random numbers from -1 to 1 all textures share for their grain. A prime, so that rows do not repeat. */
const GRAINS = 16_411;
const grainsOf = remembered(2, (count: number) => {
  const random = randomStream(0, "grain");
  return new Float32Array(count).map(() => random() * 2 - 1);
});

/** Eases each row of `cells` values out to `size`, round and round, and makes it a column. Twice over fills a square. */
function spread(values: Float32Array, cells: number, size: number): Float32Array {
  const rows = values.length / cells;
  const result = new Float32Array(size * rows);
  for (let at = 0; at < size; at++) {
    const cell = Math.floor((at * cells) / size);
    const next = (cell + 1) % cells;
    const share = (at * cells) / size - cell;
    const eased = share * share * (3 - 2 * share);
    for (let row = 0; row < rows; row++) {
      const from = values[row * cells + cell];
      result[at * rows + row] = from + (values[row * cells + next] - from) * eased;
    }
  }
  return result;
}

/** Paints on a square that is 100 units wide, with y downwards. */
export class Brush {
  private readonly retouches: ((bytes: Uint8ClampedArray) => void)[] = [];

  constructor(
    readonly context: OffscreenCanvasRenderingContext2D,
    readonly random: Random,
  ) {}

  /** Pixels along a side. */
  get size(): number {
    return this.context.canvas.width;
  }

  between(low: number, high: number): number {
    return lerp(low, high, this.random());
  }

  fill(colour: string): void {
    this.rect(colour, 0, 0, 100, 100);
  }

  rect(colour: string, x: number, y: number, width: number, height: number): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  /** Black that fades from one opacity at the top of a rectangle to another at its bottom. */
  shadow(x: number, y: number, width: number, height: number, top: number, bottom: number): void {
    const gradient = this.context.createLinearGradient(0, y, 0, y + height);
    gradient.addColorStop(0, grey(0, top));
    gradient.addColorStop(1, grey(0, bottom));
    this.context.fillStyle = gradient;
    this.context.fillRect(x, y, width, height);
  }

  oval(colour: string, x: number, y: number, radius: number, across = radius, turn = 0): void {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.ellipse(x, y, radius, across, turn, 0, FULL_TURN);
    this.context.fill();
  }

  /** `path` is in SVG's notation. */
  shape(colour: string, path: string): void {
    this.context.fillStyle = colour;
    this.context.fill(new Path2D(path));
  }

  stroke(colour: string, width: number, path: string, cap: CanvasLineCap = "butt"): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineCap: cap, lineJoin: "round" });
    this.context.stroke(new Path2D(path));
  }

  text(
    colour: string,
    words: string,
    y: number,
    size: number,
    widest: number,
    family = "Arial, Helvetica, sans-serif",
  ): void {
    Object.assign(this.context, {
      fillStyle: colour,
      font: `bold ${size}px ${family}`,
      textAlign: "center",
      textBaseline: "middle",
    });
    this.context.fillText(words, 50, y, widest);
  }

  /** Paints turned about the centre and scaled; a negative `scaleX` mirrors. */
  transformed(turn: number, scaleX: number, scaleY: number, paint: Painter): void {
    this.context.save();
    this.context.translate(50, 50);
    this.context.rotate(turn);
    this.context.scale(scaleX, scaleY);
    this.context.translate(-50, -50);
    paint(this);
    this.context.restore();
  }

  /** For each pixel, smooth noise from -1 to 1 that repeats with the square, of `cells` bumps along each side. */
  noise(cells: number): Float32Array {
    const values = new Float32Array(cells * cells).map(() => this.between(-1, 1));
    return spread(spread(values, cells, this.size), cells, this.size);
  }

  /** Changes the picture's bytes, four to a pixel, once all else is painted. */
  pixels(change: (bytes: Uint8ClampedArray) => void): void {
    this.retouches.push(change);
  }

  finish(): Uint8ClampedArray {
    const { data } = this.context.getImageData(0, 0, this.size, this.size);
    for (const change of this.retouches) change(data);
    return data;
  }

  /** Roughens what is painted, by shares of its brightness: from pixel to pixel, and in blotches. */
  weather(grain: number, blotches: number, cells = 10): void {
    const noise = this.noise(cells);
    const first = Math.floor(this.between(0, GRAINS));
    this.pixels((bytes) => {
      const grains = grainsOf(GRAINS);
      for (let at = 0; at < noise.length; at++) {
        const factor = 1 + grain * grains[(first + at) % GRAINS] + blotches * noise[at];
        bytes[4 * at] *= factor;
        bytes[4 * at + 1] *= factor;
        bytes[4 * at + 2] *= factor;
      }
    });
  }

  /** Courses of stones in running bond, each of its own shade. */
  bond(columns: number, rows: number, joint: number, stone: () => string): void {
    const [width, height] = [100 / columns, 100 / rows];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const [x, colour] = [(column + (row % 2) / 2) * width, stone()];
        this.rect(colour, x, row * height, width - joint, height - joint);
        if (x + width > 100) this.rect(colour, x - 100, row * height, width - joint, height - joint);
      }
    }
  }
}
