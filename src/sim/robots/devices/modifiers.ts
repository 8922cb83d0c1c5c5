import { randomNormal } from "d3-random";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import { type GeoProjection, geoProjection } from "../../../model/network/projection.ts";
import { PART_TYPES } from "../../../model/robots/part-types.ts";
import type { World } from "../../world/world.ts";
import { worldProjection } from "./motion-sensors.ts";
import { type Data, modifierType } from "./parts.ts";

type Change = (value: number) => number;

/** Changes the named fields, where the data has them as numbers. */
function changed(data: Data, changes: Record<string, Change>): Data {
  const entries = Object.entries(changes).filter(([field]) => typeof data[field] === "number");
  return { ...data, ...Object.fromEntries(entries.map(([field, change]) => [field, change(data[field] as number)])) };
}

function withPlace(data: Data, convert: (x: number, y: number) => { x: number; y: number }): Data {
  return typeof data.x === "number" && typeof data.y === "number" ? { ...data, ...convert(data.x, data.y) } : data;
}

export const poseNoise = modifierType({
  ...PART_TYPES.modifier.pose_noise,
  create(_world, { pos_std, rot_std, _2D }, random) {
    const normal = randomNormal.source(random)();
    const shift: Change = (metres) => metres + normal() * pos_std;
    const turn: Change = (angle) => wrapAngle(angle + normal() * rot_std);
    const upright = { x: shift, y: shift, yaw: turn };
    return (data) => changed(data, _2D ? upright : { ...upright, z: shift, pitch: turn, roll: turn });
  },
});

/** North, east, down, with yaw clockwise from north. The change is its own inverse. */
export const ned = modifierType({
  ...PART_TYPES.modifier.ned,
  create: () => (data) =>
    changed(
      withPlace(data, (x, y) => ({ x: y, y: x })),
      { z: (z) => -z, yaw: (yaw) => wrapAngle(Math.PI / 2 - yaw), pitch: (pitch) => -pitch },
    ),
});

const earth = (world: World): GeoProjection => worldProjection(world) as GeoProjection;

/** x becomes the longitude and y the latitude, in degrees. */
export const geodetic = modifierType({
  ...PART_TYPES.modifier.geodetic,
  create: (world, _properties, _random, kind) => (data) =>
    withPlace(data, (x, y) => {
      if (kind === "actuator") return earth(world).toWorld(x, y);
      const { lon, lat } = earth(world).toLonLat(x, y);
      return { x: lon, y: lat };
    }),
});

/** Easting and northing in the zone of the map's middle. */
export const utm = modifierType({
  ...PART_TYPES.modifier.utm,
  create(world, _properties, _random, kind) {
    const { minX, minY, maxX, maxY } = world.scenario.network.bounds;
    const middle = earth(world).toLonLat((minX + maxX) / 2, (minY + maxY) / 2);
    const zone = `+zone=${Math.floor((middle.lon + 180) / 6) + 1}${middle.lat < 0 ? " +south" : ""}`;
    const grid = geoProjection({
      projection: `+proj=utm ${zone} +datum=WGS84`,
      offsetX: 0,
      offsetY: 0,
    }) as GeoProjection;
    const [from, to] = kind === "sensor" ? [earth(world), grid] : [grid, earth(world)];
    return (data) =>
      withPlace(data, (x, y) => {
        const { lon, lat } = from.toLonLat(x, y);
        return to.toWorld(lon, lat);
      });
  },
});
