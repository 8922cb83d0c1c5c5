import { Finish, FOLIAGE_STEPS_PER_METRE } from "../mesh/builder.ts";
import { Texture } from "../textures/layers.ts";
import { LAMP_COLOUR, LAMP_MAP } from "./lamp-map.ts";

const SHARED = /* glsl */ `
${Object.entries(Finish)
  .map(([name, value]) => `#define ${name.toUpperCase()} ${value}.0`)
  .join("\n")}
varying vec2 vPlace;
flat varying vec4 vLook;
#define LAYER vLook.x
#define FINISH vLook.y
`;

/** Spreads a leaf clump's corners so that it faces along `towards`. */
const SPREAD = /* glsl */ `
attribute vec4 look;
float clumpRadius() {
  return look.z / ${FOLIAGE_STEPS_PER_METRE}.0;
}
vec3 spread(vec3 towards) {
  vec3 right = normalize(vec3(-towards.y, towards.x + 1e-5, 0.0));
  vec2 corner = uv * 2.0 - 1.0;
  float turn = look.w * 0.0246;
  corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
  return right * corner.x + cross(towards, right) * corner.y;
}`;

export const SURFACE_VERTEX = /* glsl */ `
#include <common>
#include <shadowmap_pars_vertex>
${SHARED}
${SPREAD}
attribute vec4 tint;
varying vec4 vTint;
varying vec3 vWorld, vWorldNormal, vViewPosition;

void main() {
  vec4 worldPosition = modelMatrix * vec4(position, 1.0);
  vWorldNormal = normal;
  if (look.y == FOLIAGE) {
    vec3 towards = normalize(cameraPosition - worldPosition.xyz);
    vec3 corner = spread(towards);
    worldPosition.xyz += corner * clumpRadius();
    vWorldNormal += corner * 0.35;
  }
  vec4 seen = viewMatrix * worldPosition;
  vViewPosition = -seen.xyz;
  // Pushed back along the line of sight, the ground stays in its place in the picture but loses to all that lies on it.
  if (look.y == GROUND) seen.xyz *= 1.012;
  gl_Position = projectionMatrix * seen;
  vec3 transformedNormal = mat3(viewMatrix) * normal;
  #include <shadowmap_vertex>
  vPlace = uv;
  vLook = look;
  vTint = tint;
  vWorld = worldPosition.xyz;
}`;

const WINDOWS = /* glsl */ `
float luckOf(vec2 cell, float salt) {
  vec3 mixed = fract(vec3(cell, vLook.w + salt) * vec3(0.1031, 0.1173, 0.0973));
  mixed += dot(mixed, mixed.yzx + 33.33);
  return fract((mixed.x + mixed.y) * mixed.z);
}

/** Rows of goods, one to a cell. */
vec3 shelvesAt(vec2 place, vec3 behind) {
  vec2 cell = floor(place), within = fract(place);
  float size = luckOf(cell, 1.0), hue = luckOf(floor(place / vec2(3.0, 1.0)), 2.0);
  vec3 goods = (0.3 + 0.17 * cos(hue * 4.0 + vec3(0.0, 0.9, 1.8))) * (0.5 + size);
  vec3 shelves = within.y < 0.1 ? vec3(0.5, 0.38, 0.25) : within.y < size * 0.8 && within.x < 0.8 ? goods : behind * (0.75 - 0.5 * within.y);
  return mix(shelves, vec3(0.26, 0.23, 0.2), saturate(fwidth(place.x) * 1.5));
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
    if (isShop) return spot.y > 0.66 ? plaster : shelvesAt(spot * vec2(22.0, 7.5) + vec2(luck * 90.0, 0.0), plaster);
    vec2 piece = vec2(floor(spot.x * 3.0), luck * 90.0);
    return spot.y < luckOf(piece, 4.0) * 0.7 ? vec3(0.5, 0.36, 0.26) * luckOf(piece, 1.0) : plaster;
  #else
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
  float lit = isShop ? 0.3 + darkness * 0.5 : step(luck, darkness * 0.42) * (0.35 + taste * 0.6);
  vec3 bulb = mix(vec3(1.0, 0.55, 0.2), vec3(1.0, 0.8, 0.55), fract(luck * 37.0));
  vec3 inside = mix(room * 0.035, vec3(0.17, 0.16, 0.14) * folds, drawn) * fromSky + mix(room, vec3(0.6 * folds), drawn) * bulb * lit;
  float glance = 0.05 + 0.5 * pow(1.0 - abs(dot(ray, facing)), 3.0);
  return mix(inside, skyAlong(ray.z + (taste - 0.5) * 0.15), glance);
}

vec3 woodworkColour() {
  float choice = fract(vLook.w * 0.37);
  return choice < 0.3 ? vec3(0.33, 0.5, 0.41) : choice < 0.55 ? vec3(0.54, 0.39, 0.28) : choice < 0.8 ? vec3(0.42, 0.52, 0.6) : vec3(0.6, 0.3, 0.27);
}`;

export const SURFACE_FRAGMENT = /* glsl */ `
#include <common>
uniform vec3 fogColor;
uniform float fogNear, fogFar;
#include <bsdfs>
#include <lights_pars_begin>
#include <lights_lambert_pars_fragment>
#include <shadowmap_pars_fragment>
${SHARED}
uniform sampler2DArray atlas;
uniform sampler2D lampMap;
uniform vec3 lampCorner, fromSky, fromGround, zenith, horizon;
uniform float darkness;
varying vec4 vTint;
varying vec3 vWorld, vWorldNormal;

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  // Shadows fade towards the rim of their map, and so do not pop up ahead of the rider.
  float fadedShadow(sampler2DShadow map, vec2 size, float strength, float bias, float radius, vec4 place) {
    vec2 outward = abs(place.xy * 2.0 - 1.0);
    return getShadow(map, size, strength * smoothstep(1.0, 0.85, max(outward.x, outward.y)), bias, radius, place);
  }
  #define getShadow fadedShadow
#endif

vec3 skyAlong(float up) {
  return mix(horizon, zenith, saturate(up * 1.6)) * (0.35 + 0.65 * smoothstep(-0.05, 0.2, up));
}

vec3 noiseAt(vec2 place) {
  return texture(atlas, vec3(place, ${Texture.noise}.0)).rgb - 0.5;
}
${WINDOWS}

vec3 streetLight(vec3 facing) {
  vec2 pool = texture(lampMap, (vWorld.xy + facing.xy * 2.0 - lampCorner.xy) / ${LAMP_MAP.span}.0).rg;
  float below = lampCorner.z + pool.g * ${LAMP_MAP.heights} - vWorld.z;
  return vec3(${LAMP_COLOUR.toArray()}) * 4.2 * darkness * pool.r * smoothstep(-2.5, 4.0, below) * (0.6 + 0.4 * facing.z);
}

void main() {
  vec4 texel = texture(atlas, vec3(vPlace, LAYER));
  vec3 facing = normalize(vWorldNormal);
  vec3 ray = normalize(vWorld - cameraPosition);
  vec3 colour = texel.rgb / max(texel.a, 0.004) * vTint.rgb;
  vec3 emitted = vec3(0.0);
  float opacity = texel.a * vTint.a;

  #ifdef PAINTED
    if (FINISH == WATER) {
      vec3 ripple = noiseAt(vPlace) + noiseAt(vPlace * 3.0);
      float glance = saturate(-ray.z + ripple.b * 0.1);
      emitted = mix(horizon, zenith, saturate(0.3 + glance * 2.0)) * (0.06 + 0.55 * pow(1.0 - glance, 4.0));
    }
  #else
    if (FINISH == FACADE) {
      vec3 wall = texture(atlas, vec3(vPlace, vLook.z)).rgb * vTint.rgb;
      colour = wall * (1.0 - texel.a) + texel.r * vec3(1.0, 0.98, 0.94) + woodworkColour() * max(texel.g - texel.r, 0.0);
      // Splashes darken the foot of a wall, and little of the sky is seen from there.
      colour *= 0.86 + 0.14 * smoothstep(0.0, 0.45, vPlace.y);
      emitted = paneLight(ray, facing) * max(texel.b - texel.r, 0.0);
      opacity = 1.0;
    }
    if (FINISH == BLANK) colour = vTint.rgb;
    #ifdef RICH
      // Multisampling turns this into a cut-out's edge that is one pixel wide.
      if (FINISH != FACADE) opacity = saturate((opacity - 0.4) / clamp(fwidth(opacity), 0.01, 0.8) + 0.5);
      if (opacity < 0.15) discard;
    #else
      if (opacity < 0.4) discard;
      opacity = 1.0;
    #endif
  #endif

  #ifdef RICH
    vec2 across = abs(facing.z) > 0.5 ? vWorld.xy : vec2(vWorld.x + vWorld.y, vWorld.z * 0.4);
    vec3 mottle = noiseAt(across / 47.0);
    colour *= 1.0 + mottle.r * 0.16 + mottle.b * 0.04;
    if (LAYER == ${Texture.grass}.0) colour *= 1.0 + (noiseAt(across / 310.0).r + mottle.b * 0.2) * vec3(0.55, 0.25, 0.2);
  #endif

  colour = pow(colour, vec3(2.2));
  if (FINISH == REFLECTIVE) emitted = colour * (0.1 + 0.14 * darkness);
  LambertMaterial material = LambertMaterial(colour, 0.0);
  ReflectedLight reflectedLight = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
  vec3 normal = mat3(viewMatrix) * facing;
  #include <lights_fragment_begin>
  vec3 ambient = mix(fromGround, fromSky, facing.z * 0.5 + 0.5);
  #ifdef LAMPS
    ambient += streetLight(facing);
  #endif
  gl_FragColor = vec4(reflectedLight.directDiffuse + colour * ambient * RECIPROCAL_PI + emitted, opacity);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #ifdef USE_FOG
    float haze = saturate((length(vViewPosition) - fogNear) / (fogFar - fogNear));
    gl_FragColor.rgb = mix(gl_FragColor.rgb, fogColor, haze * mix(0.35, 1.0, haze * haze));
  #endif
}`;

export const SHADOW_VERTEX = /* glsl */ `
${SHARED}
${SPREAD}
void main() {
  vec3 place = position;
  if (look.y == FOLIAGE) {
    // Set back from the light, a clump shades others but not itself.
    vec3 towards = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
    place += (spread(towards) - towards * 1.3) * clumpRadius();
  }
  if (look.y == GROUND) place.z -= 0.4;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
  vPlace = uv;
  vLook = look;
}`;

export const SHADOW_FRAGMENT = /* glsl */ `
${SHARED}
uniform sampler2DArray atlas;
void main() {
  if (FINISH != FACADE && texture(atlas, vec3(vPlace, LAYER)).a < 0.5) discard;
  gl_FragColor = vec4(1.0);
}`;
