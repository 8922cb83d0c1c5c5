import type { GeoReference } from "../../model/network/network.ts";
import { type GeoProjection, geoProjection } from "../../model/network/projection.ts";

/** Where a network has no projection, the EVI's longitude and latitude are metres, without the network's offset. */
export function eviProjection(geo: GeoReference): GeoProjection {
  return (
    geoProjection(geo) ?? {
      toLonLat: (x, y) => ({ lon: x - geo.offsetX, lat: y - geo.offsetY }),
      toWorld: (lon, lat) => ({ x: lon + geo.offsetX, y: lat + geo.offsetY }),
    }
  );
}
