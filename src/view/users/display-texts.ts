import { Texture } from "three";
import { createPen, type Pen } from "../canvas.ts";

/** How many different texts one picture can show. */
export const TEXT_SLOTS = 16;
/** Pixels: of one slot, and of the dark margin that keeps neighbours apart in the distance. */
const SLOT = { width: 512, height: 128, margin: 8 };
/** Characters up to which a text stays on one line. */
const ONE_LINE = 8;

/** One line, or two as even as its spaces allow. Letters must be large to be read from afar. */
export function linesOf(text: string): string[] {
  const words = text.trim().split(/\s+/);
  const longest = (lines: string[]): number => Math.max(...lines.map((line) => [...line].length));
  let best = [words.join(" ")];
  if (longest(best) <= ONE_LINE) return best;
  for (let at = 1; at < words.length; at++) {
    const lines = [words.slice(0, at).join(" "), words.slice(at).join(" ")];
    if (longest(lines) < longest(best)) best = lines;
  }
  return best;
}

/** White on black, with each line stretched to fill its share of the slot. */
function paint(pen: Pen, slot: number, text: string): void {
  const { width, height, margin } = SLOT;
  pen.resetTransform();
  pen.fillStyle = "#000";
  pen.fillRect(0, slot * height, width, height);
  pen.fillStyle = "#fff";
  pen.font = "bold 100px sans-serif";
  pen.letterSpacing = "7px";
  pen.textAlign = "center";
  const lines = linesOf(text);
  const pitch = (height - margin) / lines.length;
  for (const [row, line] of lines.entries()) {
    const ink = pen.measureText(line);
    // Small letters and dashes keep their size beside a capital.
    const above = Math.max(ink.actualBoundingBoxAscent, 70);
    const tall = (pitch - margin) / (above + Math.max(ink.actualBoundingBoxDescent, 0));
    const wide = Math.min((width - 2 * margin) / ink.width, 1.7 * tall);
    pen.setTransform(wide, 0, 0, tall, width / 2, slot * height + margin + row * pitch + above * tall);
    pen.fillText(line, 0, 0);
  }
}

/** The texts of displays, one under the other in a texture. Each is painted when it is first seen. */
export class DisplayTexts {
  readonly texture = new Texture();
  private pen: Pen | undefined;
  private readonly slots: { text: string; lastPicture: number }[] = [];
  private picture = 0;

  constructor() {
    this.texture.flipY = false;
    this.texture.anisotropy = 8;
  }

  nextPicture(): void {
    this.picture++;
  }

  /** Undefined if this picture has taken every slot for other texts. */
  slotOf(text: string): number | undefined {
    const { slots, picture } = this;
    let slot = slots.findIndex((held) => held.text === text);
    if (slot < 0) {
      slot = slots.length < TEXT_SLOTS ? slots.length : slots.findIndex(({ lastPicture }) => lastPicture < picture);
      if (slot < 0) return undefined;
      this.pen ??= createPen("", SLOT.width, SLOT.height * TEXT_SLOTS);
      paint(this.pen, slot, text);
      this.texture.image = this.pen.canvas;
      this.texture.needsUpdate = true;
    }
    slots[slot] = { text, lastPicture: picture };
    return slot;
  }
}
