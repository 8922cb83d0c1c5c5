import proj4, { type Converter } from "proj4";
import type { GeoReference } from "./network.ts";

/** Between world metres and WGS 84 degrees. */
export interface GeoProjection {
  toLonLat(x: number, y: number): { lon: number; lat: number };
  toWorld(lon: number, lat: number): { x: number; y: number };
}

/** Undefined for a network that has no place on Earth, or whose projection is not a PROJ string that we know. */
export function geoProjection({ projection, offsetX, offsetY }: GeoReference): GeoProjection | undefined {
  const converter = converterFor(projection);
  if (!converter) return undefined;
  return {
    toLonLat(x, y) {
      const [lon, lat] = converter.inverse([x - offsetX, y - offsetY]);
      return { lon, lat };
    },
    toWorld(lon, lat) {
      const [x, y] = converter.forward([lon, lat]);
      return { x: x + offsetX, y: y + offsetY };
    },
  };
}

function converterFor(projection: string): Converter | undefined {
  try {
    return proj4("WGS84", projection);
  } catch {
    return undefined;
  }
}
