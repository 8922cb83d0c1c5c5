import type { GeoReference } from "../network/network.ts";
import { type GeoProjection, geoProjection } from "../network/projection.ts";

/** Where a network has no projection, the EVI's longitude and latitude are metres, without the network's offset. */
export function eviProjection(geo: GeoReference): GeoProjection {
  return (
    geoProjection(geo) ?? {
      toLonLat: (x, y) => ({ lon: x - geo.offsetX, lat: y - geo.offsetY }),
      toWorld: (lon, lat) => ({ x: lon + geo.offsetX, y: lat + geo.offsetY }),
    }
  );
}
