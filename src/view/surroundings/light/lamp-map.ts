import { Color, DataTexture, LinearFilter, RGFormat, Vector3 } from "three";
import type { Stage } from "../../stage.ts";
import type { Spot } from "../mesh/path.ts";

const SIZE = 512;
/** Metres. */
const TEXEL = 2;
const POOL_RADIUS = 20;
const HEIGHT_STEP = 0.5;
/** The height of a lamp is stored in half metres, from this far below the first lamp's. */
const HEIGHT_BELOW = 64;

export const LAMP_COLOUR: Readonly<Color> = new Color(1, 0.72, 0.42);
export const LAMP_MAP = { span: SIZE * TEXEL, heights: 255 * HEIGHT_STEP };

/** The pools of street light around the camera, seen from above: brightness, and the height of the lamp. */
export class LampMap {
  private readonly texels = new Uint8Array(SIZE * SIZE * 2);
  readonly texture = new DataTexture(this.texels, SIZE, SIZE, RGFormat);
  /** On the stage: the map's south-west corner, and the height that a stored 0 means. */
  readonly corner = new Vector3();

  constructor(private readonly origin: Stage["origin"]) {
    this.texture.magFilter = this.texture.minFilter = LinearFilter;
    this.texture.needsUpdate = true;
  }

  paint(lamps: readonly Spot[], x: number, y: number): void {
    const [west, south] = [x, y].map((middle) => (Math.round(middle / TEXEL) - SIZE / 2) * TEXEL);
    this.corner.set(west - this.origin.x, south - this.origin.y, (lamps[0]?.z ?? 0) - HEIGHT_BELOW);
    this.texels.fill(0);
    for (const lamp of lamps)
      this.pour((lamp.x - west) / TEXEL - 0.5, (lamp.y - south) / TEXEL - 0.5, (lamp.z - this.corner.z) / HEIGHT_STEP);
    this.texture.needsUpdate = true;
  }

  private pour(x: number, y: number, height: number): void {
    const { texels } = this;
    const reach = POOL_RADIUS / TEXEL;
    if (Math.min(x, y) < reach + 1 || Math.max(x, y) > SIZE - reach - 2) return;
    for (let row = Math.ceil(y - reach); row < y + reach; row++) {
      for (let column = Math.ceil(x - reach); column < x + reach; column++) {
        const out = ((column - x) * (column - x) + (row - y) * (row - y)) / (reach * reach);
        const at = (row * SIZE + column) * 2;
        const brightness = out < 1 ? (190 * (1 - out)) / ((1 + 5 * out) * (1 + 5 * out)) : 0;
        if (brightness >= texels[at]) texels[at + 1] = Math.min(255, Math.max(0, height));
        texels[at] = Math.min(255, texels[at] + brightness);
      }
    }
  }
}
