import { Box3, Frustum, Matrix4, Vector3 } from "three";
import { PRESETS } from "../../presets.ts";
import type { Stage } from "../../stage.ts";
import { grown } from "../mesh/polygon.ts";
import { boundsOfSquare, type Square } from "./tiling.ts";

/** Metres beyond a tile to which a house on it may reach, and its shadow. */
const OVERHANG = { house: 30, shadow: 70 };
/** Metres below and above the camera between which a tile may have anything. */
const DEPTH = 1000;

/** Tells whether anything on a square may show in the camera's present picture. */
export function inSightOf({ camera, origin, quality }: Stage): (square: Square) => boolean {
  const lens = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorld.clone().invert());
  const frustum = new Frustum().setFromProjectionMatrix(lens);
  const { z } = new Vector3().setFromMatrixPosition(camera.matrixWorld);
  const margin = PRESETS[quality].shadow ? OVERHANG.shadow : OVERHANG.house;
  return (square) => {
    const { minX, minY, maxX, maxY } = grown(boundsOfSquare(square), margin);
    const [low, high] = [new Vector3(minX, minY, z - DEPTH), new Vector3(maxX, maxY, z + DEPTH)];
    return frustum.intersectsBox(new Box3(low, high).translate(new Vector3(-origin.x, -origin.y)));
  };
}
