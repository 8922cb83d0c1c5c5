import type { PerspectiveCamera, Scene as ThreeScene, WebGLRenderer } from "three";

export const QUALITIES = ["low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

/** What everything that draws shares. Its coordinates are the world's less `origin`, so z is up. */
export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: ThreeScene;
  /** May have a parent, as in a headset: read its place from `matrixWorld`. */
  readonly camera: PerspectiveCamera;
  readonly origin: { readonly x: number; readonly y: number };
  readonly quality: Quality;
}

/** Building that a ride waits for, and which may therefore hold up a frame. */
export interface Rush {
  ms: number;
  inSightOnly?: boolean;
}

/** The map as a picture: ground, streets, buildings, plants, signs, signal heads, sky and lighting. */
export interface Surroundings {
  /** 0 in daylight, 1 at night. */
  readonly darkness: number;
  /** Whether the last rush left some of its tiles unbuilt. */
  readonly lacksTiles: boolean;
  /** Once a frame, after the camera has moved: tiles, levels of detail, shadows, and the rain at that time. */
  update(seconds: number, rush?: Rush): void;
  /** `signals` as in a frame; `seconds` drives the flashing ones. */
  showSignals(signals: Uint8Array, seconds: number): void;
  /** Metres by which what is drawn at this world position, such as a pavement, lies above a pose at height `z`. */
  surfaceLift(x: number, y: number, z: number): number;
  dispose(): void;
}
