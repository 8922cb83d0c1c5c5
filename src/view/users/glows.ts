import {
  CustomBlending,
  Matrix4,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  UniformsLib,
  UniformsUtils,
  Vector3,
} from "three";
import type { Weather } from "../../model/scenario/weather.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import { FOG, fogDefines } from "../fog.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches, Model } from "./batches.ts";
import { TEXT_SLOTS } from "./display-texts.ts";
import { Switch } from "./finishes.ts";
import { type Placing, place } from "./placing.ts";
import { SIDES } from "./sculpt.ts";

/** Soft patches, all in one draw call: the shade under a body, the light on the road before it, halos round lamps. */
export const PATCH: Model = { build: () => new PlaneGeometry(2, 2).toNonIndexed() };

/** In place of a strength, this draws a solid ring. */
const RING = 100;
/** From this on it draws the text in a slot. With a shader of its own, the picture would stutter as a display lights up. */
const FIRST_TEXT = 200;

/** A patch's `look.w` is its strength: above 0 it adds its colour, below 0 it darkens. */
export function createPatchMaterial(texts: Texture, weather?: Weather): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), texts: { value: texts } },
    defines: fogDefines(weather),
    fog: true,
    vertexShader: /* glsl */ `
      attribute vec4 look;
      flat varying vec4 vLook;
      varying vec2 vPlace;
      varying float vClearness;
      uniform float fogNear;
      ${FOG}
      void main() {
        vLook = look;
        vPlace = position.xy;
        vec4 seen = modelViewMatrix * instanceMatrix * vec4(position, 1.0);
        vClearness = throughFog(length(seen.xyz), fogNear);
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: /* glsl */ `
      uniform sampler2D texts;
      flat varying vec4 vLook;
      varying vec2 vPlace;
      varying float vClearness;
      void main() {
        vec2 squared = vPlace * vPlace;
        float shade = 1.0 - smoothstep(0.3, 1.0, length(squared));
        float light = pow(max(0.0, 1.0 - length(vPlace)), 2.0);
        gl_FragColor = vec4(sqrt(vLook.rgb) * light * max(vLook.w, 0.0) * sqrt(vClearness), shade * max(-vLook.w, 0.0) * vClearness);
        float ring = smoothstep(0.14, 0.08, abs(length(vPlace) - 0.85));
        if (vLook.w == ${RING}.0) gl_FragColor = vec4(sqrt(vLook.rgb), 1.0) * ring;
        vec2 inSlot = vec2(0.5, -0.5) * vPlace + 0.5;
        vec2 inTexts = vec2(inSlot.x, (inSlot.y + vLook.w - ${FIRST_TEXT}.0) / ${TEXT_SLOTS}.0);
        // Sharper than the usual filter, which blurs letters of a few pixels.
        vec2 alongX = 0.55 * dFdx(inTexts), alongY = 0.55 * dFdy(inTexts);
        if (vLook.w >= ${FIRST_TEXT}.0) gl_FragColor = vec4(textureGrad(texts, inTexts, alongX, alongY).rgb, 1.0) * vClearness;
      }`,
    transparent: true,
    depthWrite: false,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
    polygonOffset: true,
    polygonOffsetFactor: -4,
    polygonOffsetUnits: -8,
  });
}

// Scratch space, because a thousand vehicles pass through here in every frame.
const matrix = new Matrix4();
const end = new Matrix4();
const lamp = new Vector3();
const axis = new Vector3();

const MIDDLE = [0];
/** Metres, to clear the road's markings. */
const ABOVE_ROAD = 0.03;
const HEAD_LIGHT = 0xfff1d6;
const TAIL_LIGHT = 0xff1408;
const AMBER = 0xff8c10;

/** The shade under a body that reaches from `from` to `to` metres behind the pose. */
export function putShade(
  patches: Batches,
  placing: Placing,
  from: number,
  to: number,
  width: number,
  depth: number,
): void {
  place(matrix, placing, (from + to) / 2, (to - from) / 2 + 0.25, width / 2 + 0.22);
  matrix.elements[14] += ABOVE_ROAD;
  patches.put(PATCH, matrix, 0, -depth);
}

/** `panel` takes a square from -1 to 1 to where the text is. */
export function putText(patches: Batches, panel: Matrix4, slot: number): void {
  patches.put(PATCH, panel, 0, FIRST_TEXT + slot);
}

/** A halo that faces the camera, which is at the origin. It stands a little before its lamp, clear of the body. */
function putHalo(patches: Batches, { x, y, z }: Vector3, radius: number, colour: number, strength: number): void {
  const flat = Math.sqrt(x * x + y * y);
  const range = Math.sqrt(flat * flat + z * z);
  const size = radius + range * 0.003;
  const nearer = 1 - 0.35 / range;
  const [across, tipped] = [size / flat, (-size * z) / range / flat];
  // biome-ignore format: a matrix reads by rows
  matrix.set(
    y * across, x * tipped, 0, x * nearer,
    -x * across, y * tipped, 0, y * nearer,
    0, (size * flat) / range, 1, z * nearer,
    0, 0, 0, 1,
  );
  patches.put(PATCH, matrix, colour, strength);
}

/** Where a two-wheeler has its lamps, in metres: the front one behind the front, and the height of each. */
export interface SingleLamps {
  setBack: number;
  front: number;
  rear: number;
}
const BICYCLE_LAMPS: SingleLamps = { setBack: 0.4, front: 0.75, rear: 0.75 };

/** The lamps at the front (`facing` 1) or the rear (-1), as bright as they point at the camera. */
function putEndHalos(
  patches: Batches,
  user: Appearance,
  placing: Placing,
  facing: number,
  darkness: number,
  single: SingleLamps,
): void {
  const { switches, shape } = user;
  const isSingle = kindOf(shape).isSingleTrack;
  place(end, placing, facing < 0 ? user.length : isSingle ? single.setBack : 0);
  const aim = -facing * lamp.setFromMatrixPosition(end).normalize().dot(axis.setFromMatrixColumn(end, 0));
  if (aim <= 0) return;
  const strength = Math.sqrt(aim) * darkness;
  const size = isSingle ? 0.2 : 0.42;
  const height = isSingle
    ? single[facing > 0 ? "front" : "rear"]
    : Math.min(0.9, user.height * (facing > 0 ? 0.43 : 0.58));
  const level = facing > 0 ? Number((switches & Switch.head) > 0) * 1.3 : rearLevel(switches);
  for (const side of isSingle ? MIDDLE : SIDES) {
    lamp.set(0, side * user.width * 0.32, height).applyMatrix4(end);
    if (level > 0) putHalo(patches, lamp, size, facing > 0 ? HEAD_LIGHT : TAIL_LIGHT, level * strength);
    if (isSingle || !(switches & (side > 0 ? Switch.left : Switch.right))) continue;
    putHalo(patches, lamp.set(0, side * user.width * 0.43, height).applyMatrix4(end), size, AMBER, strength);
  }
}

function rearLevel(switches: number): number {
  if (switches & Switch.brake) return 1.2;
  return switches & Switch.tail ? 0.5 : 0;
}

/** What lit lamps add in the dark. `rear` is the placing of the last section. */
export function putGlows(
  patches: Batches,
  user: Appearance,
  rear: Placing,
  darkness: number,
  single: SingleLamps = BICYCLE_LAMPS,
): void {
  const { isOnFoot, isCycle } = kindOf(user.shape);
  if (isOnFoot) return;
  putEndHalos(patches, user, user, 1, darkness, single);
  putEndHalos(patches, user, rear, -1, darkness, single);
  // The rider's own lamp is a real light.
  if (!(user.switches & Switch.head) || user.isOwn) return;
  const reach = isCycle ? 3.5 : 9;
  place(matrix, user, -reach * 0.85, reach, reach * 0.36);
  matrix.elements[14] += ABOVE_ROAD;
  patches.put(PATCH, matrix, HEAD_LIGHT, 0.45 * darkness);
}

/** Picks the rider out in a view from far above. */
export function putMarker(patches: Batches, user: Appearance, range: number): void {
  const radius = user.length / 2 + range * 0.018;
  place(matrix, user, user.length / 2, radius, radius);
  matrix.elements[14] += ABOVE_ROAD;
  patches.put(PATCH, matrix, AMBER, RING);
}
