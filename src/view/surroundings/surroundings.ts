import type { Scene } from "../../model/frames/messages.ts";
import { FOG_REACH } from "../fog.ts";
import { PRESETS } from "../presets.ts";
import type { Quality, Stage, Surroundings } from "../stage.ts";
import { daylightAt } from "./light/daylight.ts";
import { Glows } from "./light/glows.ts";
import { LampMap } from "./light/lamp-map.ts";
import { Lighting } from "./light/lighting.ts";
import { createMaterials } from "./light/materials.ts";
import { inWeather } from "./light/overcast.ts";
import { Rain } from "./light/rain.ts";
import { createSky } from "./light/sky.ts";
import { Site } from "./map/site.ts";
import { createAtlas, paintTextures } from "./textures/atlas.ts";
import { inSightOf } from "./tiles/in-sight.ts";
import { ModelBatch } from "./tiles/model-batch.ts";
import { TileStore } from "./tiles/tile-store.ts";

/** Metres of range gained for each metre of the camera's height, up to the highest that counts. */
const RANGE_PER_HEIGHT = 1.5;
const HIGHEST = 500;
/** Metres of tiles that are kept ready where fog still hides them. */
const BEYOND_FOG = 60;
/** Where frames are slower than this many milliseconds, a share of the excess goes into building tiles. */
const SLOW_FRAME = 40;
const MOST_SPARE = 600;

/** Does ahead of time what needs no scene, for so many milliseconds. True once that is done. */
export function prepareSurroundings(quality: Quality, ms: number): boolean {
  return paintTextures(PRESETS[quality].textureSize, ms);
}

export function createSurroundings(stage: Stage, scene: Scene): Surroundings {
  const preset = PRESETS[stage.quality];
  const site = new Site(scene);
  const { weather } = scene;
  const light = inWeather(daylightAt(scene.timeOfDay), weather);
  const atlas = createAtlas(preset);
  const lampMap = scene.streetLights && light.darkness > 0 ? new LampMap(stage.origin) : undefined;
  const materials = createMaterials(preset, light, atlas, lampMap, weather);
  const lighting = new Lighting(stage, preset, light, Boolean(lampMap));
  const sky = createSky(light, atlas, scene.seed, weather);
  const glows = new Glows(stage.origin, atlas, light.darkness, weather);
  const tiles = new TileStore(stage, site, preset, materials);
  const rain = weather?.rain ? new Rain(weather.rain, light) : undefined;
  const models = scene.scenery.models && new ModelBatch(scene.scenery.models, stage.origin, weather);
  stage.scene.add(lighting.group, sky, glows.mesh, tiles.group, ...[rain, models].flatMap((part) => part?.mesh ?? []));
  const sightRange = Math.min(preset.range, FOG_REACH * (weather?.visibility ?? Infinity) + BEYOND_FOG);
  let lastUpdate = Infinity;
  let lacksTiles = true;

  return {
    darkness: light.darkness,
    get lacksTiles() {
      return lacksTiles;
    },
    update(seconds, rush): void {
      const place = stage.camera.matrixWorld.elements;
      const [x, y] = [place[12] + stage.origin.x, place[13] + stage.origin.y];
      const height = Math.max(1, place[14] - site.terrain.lie(x, y));
      const gained = RANGE_PER_HEIGHT * Math.min(height, HIGHEST);
      const spare = Math.min(MOST_SPARE, Math.max(0, performance.now() - lastUpdate - SLOW_FRAME) / 3);
      lighting.follow(height, preset.range + gained);
      rain?.show(seconds);
      const eye = { x, y, height, aheadX: -place[8], aheadY: -place[9], acuity: preset.acuity };
      const [range, before] = [sightRange + gained, tiles.shown];
      if (rush) lacksTiles = !tiles.rush(eye, range, rush.ms, rush.inSightOnly ? inSightOf(stage) : () => true);
      else tiles.update(eye, range, spare);
      if (before.length !== tiles.shown.length || before.some((tile) => !tiles.shown.includes(tile))) {
        const lamps = lampMap ? tiles.shown.flatMap((tile) => tile.lamps) : [];
        lampMap?.paint(lamps, x, y);
        models?.show(tiles.shown.flatMap((tile) => tile.models));
        glows.place(
          tiles.shown.flatMap((tile) => tile.lenses),
          lamps,
        );
      }
      lastUpdate = performance.now();
    },
    showSignals: (signals, seconds) => glows.show(signals, seconds),
    surfaceLift: (x, y, z) => site.surfaceLift(x, y, z),
    dispose(): void {
      sky.removeFromParent();
      const owned = [
        tiles,
        glows,
        rain,
        models,
        lighting,
        sky.geometry,
        sky.material,
        atlas,
        lampMap?.texture,
        ...Object.values(materials),
      ];
      for (const part of owned) part?.dispose();
    },
  };
}
