import { SHOP_NAMES, Texture } from "../mesh/layers.ts";

const trade = (name: (typeof SHOP_NAMES)[number]): string => `trade == ${SHOP_NAMES.indexOf(name)}`;

/** The part of the surface shader that makes up rooms and shops behind the panes. */
export const WINDOWS = /* glsl */ `
float luckOf(vec2 cell, float salt) {
  vec3 mixed = fract(vec3(cell, vLook.w + salt) * vec3(0.1031, 0.1173, 0.0973));
  mixed += dot(mixed, mixed.yzx + 33.33);
  return fract((mixed.x + mixed.y) * mixed.z);
}

/** Rows of goods, one to a cell, in colours that stray from the usual one. */
vec3 shelvesAt(vec2 place, vec3 behind, vec3 usual, float variety) {
  vec2 cell = floor(place), within = fract(place);
  float size = luckOf(cell, 1.0), hue = luckOf(floor(place / vec2(2.0, 1.0)), 2.0);
  vec3 goods = (usual + variety * cos(hue * 6.3 + vec3(0.0, 1.5, 3.0))) * (0.5 + size);
  vec3 shelves = within.y < 0.1 ? behind * 1.2 : within.y < 0.35 + size * 0.5 && within.x < 0.85 ? goods : behind * (0.6 - 0.45 * within.y);
  return mix(shelves, (usual + behind * 0.5) * 0.5, saturate(fwidth(place.x) * 1.5));
}

/** A shop's wall, stocked as its name promises. */
vec3 shopWallAt(vec2 spot, vec3 plaster) {
  int trade = int(vLook.w + 0.5) % ${SHOP_NAMES.length};
  vec2 cell = floor(spot * 4.4), within = fract(spot * 4.4) - 0.5;
  vec3 hue = 0.35 + 0.3 * cos(luckOf(cell, 3.0) * 6.3 + vec3(0.0, 1.5, 3.0));
  if (spot.y > 0.68) return plaster;
  if (${trade("Café Linde")} || ${trade("Trattoria")}) {
    float frame = cell.y == 2.0 && luckOf(cell, 5.0) > 0.4 ? max(abs(within.x), abs(within.y)) : 1.0;
    return spot.y < 0.33 ? vec3(0.2, 0.1, 0.05) * (0.8 + step(0.0, within.x) * 0.3) : frame < 0.28 ? hue : frame < 0.34 ? vec3(0.04) : plaster * vec3(1.2, 0.85, 0.55);
  }
  if (${trade("CYCLES")}) return abs(length(within) - 0.41) < 0.05 ? vec3(0.03) : abs(abs(within.x) - within.y - 0.2) < 0.04 ? hue : plaster * 1.2;
  if (${trade("FLOWERS")}) return shelvesAt(spot * vec2(30.0, 4.4), vec3(0.2, 0.4, 0.15), vec3(0.5, 0.3, 0.25), 0.25);
  if (${trade("PHARMACY")}) return shelvesAt(spot * vec2(26.0, 8.8), plaster * 1.4, vec3(0.55, 0.7, 0.75), 0.15);
  if (${trade("BAKERY")}) return shelvesAt(spot * vec2(11.0, 7.3), plaster * 0.7, vec3(0.6, 0.33, 0.1), 0.03);
  return shelvesAt(spot * vec2(30.0, 7.3), plaster * vec3(0.9, 0.7, 0.5), vec3(0.36, 0.27, 0.2), 0.16);
}

/** How bright the room is where a look through the window ends. */
vec3 roomAlong(vec3 ray, vec3 facing, float luck, bool isShop) {
  #ifdef RICH
    vec3 inward = vec3(dot(ray, vec3(-facing.y, facing.x, 0.0)), ray.z, -dot(ray, facing) * 0.8) + 1e-5;
    vec3 start = vec3(fract(vPlace), 0.0);
    vec3 exits = (step(0.0, inward) - start) / inward;
    float way = min(exits.x, min(exits.y, exits.z));
    vec3 hit = start + inward * way;
    if (way == exits.y) return inward.y > 0.0 ? vec3(1.25 - length(hit.xz - 0.5)) : vec3(0.4, 0.3, 0.22);
    vec2 spot = vec2(hit.x + hit.z, hit.y);
    vec3 plaster = vec3(way == exits.z ? 0.75 : 0.55) * (0.5 + 0.6 * hit.y);
    if (isShop) return shopWallAt(spot + vec2(floor(luck * 9.0) * 5.0, 0.0), plaster);
    vec2 piece = vec2(floor(spot.x * 3.0), luck * 90.0);
    return spot.y < luckOf(piece, 4.0) * 0.7 ? vec3(0.5, 0.36, 0.26) * luckOf(piece, 1.0) : plaster;
  #else
    if (isShop) return shopWallAt(vec2(mod(vPlace.x, 10.0), fract(vPlace.y)), vec3(0.55));
    return vec3(0.12 + 0.6 * fract(vPlace.y) * fract(vPlace.y));
  #endif
}

/** The light that comes out of a pane: the sky's reflection, the room, and its curtains. */
vec3 paneLight(vec3 ray, vec3 facing) {
  vec2 cell = floor(vPlace), within = fract(vPlace);
  float luck = luckOf(cell, 0.0), taste = luckOf(cell, 7.0);
  bool isShop = LAYER == ${Texture.shopfront}.0;
  vec3 room = roomAlong(ray, facing, luck, isShop);
  float drawn = isShop ? 0.0 : taste < 0.45 ? step(0.07 + taste * 0.2, abs(within.x - 0.5)) : step(1.25 - taste * 0.7, within.y);
  float folds = 0.9 + 0.1 * sin(within.x * 170.0) * saturate(1.0 - 60.0 * fwidth(vPlace.x));
  float lit = isShop ? 0.42 + darkness * 0.4 : step(luck, darkness * 0.42) * (0.35 + taste * 0.6);
  vec3 bulb = isShop ? vec3(1.0, 0.86, 0.66) : mix(vec3(1.0, 0.55, 0.2), vec3(1.0, 0.8, 0.55), fract(luck * 37.0));
  vec3 inside = mix(room * 0.035, vec3(0.17, 0.16, 0.14) * folds, drawn) * fromSky + mix(room, vec3(0.6 * folds), drawn) * bulb * lit;
  float glance = 0.05 + 0.5 * pow(1.0 - abs(dot(ray, facing)), 3.0);
  return mix(inside, skyAlong(ray.z + (taste - 0.5) * 0.15), glance);
}

vec3 woodworkColour() {
  float choice = fract(vLook.w * 0.37);
  return choice < 0.3 ? vec3(0.33, 0.5, 0.41) : choice < 0.55 ? vec3(0.54, 0.39, 0.28) : choice < 0.8 ? vec3(0.42, 0.52, 0.6) : vec3(0.6, 0.3, 0.27);
}`;
