import { FULL_TURN } from "../../../base/geometry/angles.ts";
import { lerp } from "../../../base/geometry/scalar.ts";
import type { Random } from "../../../base/random.ts";

export type Painter = (brush: Brush) => void;

export function grey(level: number, opacity = 1): string {
  return `rgb(${level} ${level} ${level} / ${opacity})`;
}

/** Paints on a square that is 100 units wide, with y downwards. */
export class Brush {
  constructor(
    readonly context: OffscreenCanvasRenderingContext2D,
    readonly random: Random,
  ) {}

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

  /** Smooth noise from -1 to 1 that repeats with the square, of `cells` bumps along each side. */
  noise(cells: number): (u: number, v: number) => number {
    const values = Float32Array.from({ length: cells * cells }, () => this.between(-1, 1));
    return (u, v) => {
      const column = Math.floor(u * cells);
      const row = Math.floor(v * cells);
      const x = u * cells - column;
      const y = v * cells - row;
      const next = (column + 1) % cells;
      const above = row * cells;
      const below = ((row + 1) % cells) * cells;
      const eased = x * x * (3 - 2 * x);
      return lerp(
        lerp(values[above + column], values[above + next], eased),
        lerp(values[below + column], values[below + next], eased),
        y * y * (3 - 2 * y),
      );
    };
  }

  /** Changes each pixel: its four bytes start at `at`. */
  pixels(change: (bytes: Uint8ClampedArray, at: number, u: number, v: number) => void): void {
    const size = this.context.canvas.width;
    const image = this.context.getImageData(0, 0, size, size);
    const { data } = image;
    for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) change(data, (y * size + x) * 4, x / size, y / size);
    this.context.putImageData(image, 0, 0);
  }

  /** Roughens what is painted, by shares of its brightness: from pixel to pixel, and in blotches. */
  weather(grain: number, blotches: number, cells = 10): void {
    const noise = this.noise(cells);
    this.pixels((bytes, at, u, v) => {
      const factor = 1 + grain * (this.random() * 2 - 1) + blotches * noise(u, v);
      bytes[at] *= factor;
      bytes[at + 1] *= factor;
      bytes[at + 2] *= factor;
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
