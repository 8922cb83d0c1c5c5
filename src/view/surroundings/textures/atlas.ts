import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { randomStream } from "../../../base/random.ts";
import type { Preset } from "../../presets.ts";
import { remembered } from "../map/lookup.ts";
import { TEXTURE_NAMES, type TextureName } from "../mesh/layers.ts";
import { Brush, type Painter } from "./brush.ts";
import { BUILDING_PAINTERS } from "./buildings.ts";
import { LENS_PAINTERS, SIGN_PAINTERS } from "./signs.ts";
import { SURFACE_PAINTERS } from "./surfaces.ts";

const PAINTERS: Record<TextureName, Painter> = {
  ...SURFACE_PAINTERS,
  ...BUILDING_PAINTERS,
  ...SIGN_PAINTERS,
  ...LENS_PAINTERS,
};

/** Copies a picture bottom row first. Colours are multiplied by their opacity, so that filtering leaves no dark fringe. */
function store(picture: Uint8ClampedArray, layer: Uint8Array, size: number): void {
  const rowBytes = 4 * size;
  for (let row = 0; row < size; row++) {
    layer.set(picture.subarray(row * rowBytes, (row + 1) * rowBytes), (size - 1 - row) * rowBytes);
  }
  for (let at = 0; at < layer.length; at += 4) {
    if (layer[at + 3] === 255 || layer[at + 3] === 0) continue;
    const opacity = layer[at + 3] / 255;
    layer[at] *= opacity;
    layer[at + 1] *= opacity;
    layer[at + 2] *= opacity;
  }
}

function* paintInto(bytes: Uint8Array, context: OffscreenCanvasRenderingContext2D): Generator<void> {
  const size = context.canvas.width;
  for (const [layer, name] of TEXTURE_NAMES.entries()) {
    context.setTransform(size / 100, 0, 0, size / 100, 0, 0);
    context.clearRect(0, 0, 100, 100);
    const brush = new Brush(context, randomStream(0, name));
    PAINTERS[name](brush);
    const picture = brush.finish();
    store(picture, bytes.subarray(layer * picture.length, (layer + 1) * picture.length), size);
    yield;
  }
}

/** Every texture in one array, painted once for each size. Its values are sRGB, and the shaders decode them. */
const paintingOf = remembered(4, (size: number) => {
  const context = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot paint textures.");
  const bytes = new Uint8Array(4 * size * size * TEXTURE_NAMES.length);
  return { bytes, steps: paintInto(bytes, context) };
});

/** Goes on painting for so many milliseconds. True once every texture is done. */
export function paintTextures(size: number, ms = Infinity): boolean {
  const { steps } = paintingOf(size);
  const endMs = performance.now() + ms;
  while (!steps.next().done) if (performance.now() > endMs) return false;
  return true;
}

export function createAtlas({ textureSize: size, anisotropy }: Preset): DataArrayTexture {
  paintTextures(size);
  const atlas = new DataArrayTexture(paintingOf(size).bytes, size, size, TEXTURE_NAMES.length);
  atlas.wrapS = atlas.wrapT = RepeatWrapping;
  atlas.magFilter = LinearFilter;
  atlas.minFilter = LinearMipmapLinearFilter;
  atlas.generateMipmaps = true;
  atlas.anisotropy = anisotropy;
  atlas.needsUpdate = true;
  return atlas;
}
