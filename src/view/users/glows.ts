import {
  CustomBlending,
  Matrix4,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
} from "three";
import { Shape } from "../../../components/road-user.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches, Model } from "./batches.ts";
import { Switch } from "./finishes.ts";
import { type Placing, place } from "./placing.ts";

/** Soft patches, all in one draw call: the shade under a body, the light on the road before it, halos round lamps. */
const PATCH: Model = { build: () => new PlaneGeometry(2, 2).toNonIndexed() };

/** A patch's `look.w` is its strength: above 0 it adds its colour, below 0 it darkens. */
export function createPatchMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: /* glsl */ `
      attribute vec4 look;
      varying vec4 vLook;
      varying vec2 vPlace;
      void main() {
        vLook = look;
        vPlace = position.xy;
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec4 vLook;
      varying vec2 vPlace;
      void main() {
        vec2 squared = vPlace * vPlace;
        float shade = 1.0 - smoothstep(0.3, 1.0, length(squared));
        float light = pow(max(0.0, 1.0 - length(vPlace)), 2.0);
        gl_FragColor = vec4(sqrt(vLook.rgb) * light * max(vLook.w, 0.0), shade * max(-vLook.w, 0.0));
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

const matrix = new Matrix4();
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

/** A halo that faces the camera, which is at the origin, and stands a little before its lamp. */
function putHalo(patches: Batches, at: Vector3, radius: number, colour: number, strength: number): void {
  const back = at.clone().normalize().negate();
  const size = radius + at.length() * 0.004;
  const right = new Vector3(-back.y, back.x, 0).setLength(size);
  matrix.makeBasis(right, back.clone().cross(right), back).setPosition(at.addScaledVector(back, 0.35));
  patches.put(PATCH, matrix, colour, strength);
}

function putEndHalos(patches: Batches, user: Appearance, placing: Placing, facing: number, darkness: number): void {
  const { switches, shape } = user;
  const end = place(new Matrix4(), placing, facing > 0 ? 0 : user.length);
  const towardsCamera =
    -facing * new Vector3().setFromMatrixPosition(end).normalize().dot(new Vector3().setFromMatrixColumn(end, 0));
  if (towardsCamera <= 0) return;
  const isSingle = shape === Shape.bicycle || shape === Shape.motorcycle;
  const strength = Math.sqrt(towardsCamera) * (isSingle ? 0.7 : 1) * darkness;
  const height = isSingle ? 0.77 : Math.min(0.9, user.height * (facing > 0 ? 0.43 : 0.58));
  for (const side of isSingle ? [0] : [1, -1]) {
    const lamp = (out: number): Vector3 =>
      new Vector3(isSingle && facing > 0 ? -0.4 : 0, side * user.width * out, height).applyMatrix4(end);
    if (facing > 0 && switches & Switch.head)
      putHalo(patches, lamp(0.3), isSingle ? 0.25 : 0.5, HEAD_LIGHT, 1.3 * strength);
    if (facing < 0 && switches & (Switch.tail | Switch.brake)) {
      putHalo(
        patches,
        lamp(0.33),
        isSingle ? 0.18 : 0.4,
        TAIL_LIGHT,
        switches & Switch.brake ? 1.2 * strength : 0.55 * strength,
      );
    }
    if (side && switches & (side > 0 ? Switch.left : Switch.right)) putHalo(patches, lamp(0.42), 0.4, AMBER, strength);
  }
}

/** What lit lamps add in the dark. `rear` is the placing of the last section. */
export function putGlows(patches: Batches, user: Appearance, rear: Placing, darkness: number): void {
  if (user.shape === Shape.pedestrian) return;
  putEndHalos(patches, user, user, 1, darkness);
  putEndHalos(patches, user, rear, -1, darkness);
  // The rider's own lamp is a real light.
  if (!(user.switches & Switch.head) || user.isOwn) return;
  const reach = user.shape === Shape.bicycle ? 3.5 : 9;
  place(matrix, user, -reach * 0.85, reach, reach * 0.36);
  matrix.elements[14] += ABOVE_ROAD;
  patches.put(PATCH, matrix, HEAD_LIGHT, 0.45 * darkness);
}
