import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { randomStream } from "../../../simulation/random.ts";
import type { Preset } from "../presets.ts";
import { Brush, type Painter } from "./brush.ts";
import { BUILDING_PAINTERS } from "./buildings.ts";
import { TEXTURE_NAMES, type TextureName } from "./layers.ts";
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
  for (let row = 0; row < size; row++) {
    for (let from = row * size * 4, to = (size - 1 - row) * size * 4; from < (row + 1) * size * 4; from += 4, to += 4) {
      const opacity = picture[from + 3] / 255;
      layer[to] = picture[from] * opacity;
      layer[to + 1] = picture[from + 1] * opacity;
      layer[to + 2] = picture[from + 2] * opacity;
      layer[to + 3] = picture[from + 3];
    }
  }
}

/** Paints every texture into one array. Its values are sRGB, and the shaders decode them. */
export function paintAtlas({ textureSize: size, anisotropy }: Preset): DataArrayTexture {
  const context = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot paint textures.");
  const bytes = new Uint8Array(size * size * 4 * TEXTURE_NAMES.length);
  for (const [layer, name] of TEXTURE_NAMES.entries()) {
    context.setTransform(size / 100, 0, 0, size / 100, 0, 0);
    context.clearRect(0, 0, 100, 100);
    PAINTERS[name](new Brush(context, randomStream(0, name)));
    store(context.getImageData(0, 0, size, size).data, bytes.subarray(layer * size * size * 4), size);
  }
  const atlas = new DataArrayTexture(bytes, size, size, TEXTURE_NAMES.length);
  atlas.wrapS = atlas.wrapT = RepeatWrapping;
  atlas.magFilter = LinearFilter;
  atlas.minFilter = LinearMipmapLinearFilter;
  atlas.generateMipmaps = true;
  atlas.anisotropy = anisotropy;
  atlas.needsUpdate = true;
  return atlas;
}
