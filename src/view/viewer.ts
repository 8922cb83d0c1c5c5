export const CAMERAS = ["rider", "chase", "top", "free"] as const;
export type CameraMode = (typeof CAMERAS)[number];

export const USUAL_FAR_CLIP = 5000;

/** How the person at the screen wants to see and hear. Input writes it, the render loop reads it. */
export interface Viewer {
  camera: CameraMode;
  /** Degrees across the window. */
  fieldOfView: number;
  /** Degrees to the right of straight ahead, for a side screen. Such a window has no HUD and no sound. */
  sideYaw: number | undefined;
  /** Over the shoulder: 1 left, -1 right. */
  glance: number;
  /** What dragging has added to the camera's direction, in radians to the left and up. */
  turn: number;
  tilt: number;
  dragging: boolean;
  /** Times the camera's usual distance. */
  zoom: number;
  /** How the free camera is asked to move, each from -1 to 1. */
  move: { forward: number; left: number };
  /** Where a program wants the free camera, in world coordinates, until the render loop has put it there. */
  freePosition: { x: number; y: number; z: number } | undefined;
  /** Metres. */
  farClip: number;
  /** The pointer, from -1 to 1 across and up the window. */
  pointer: { x: number; y: number } | undefined;
  /** 0 to 1. */
  volume: number;
  minimap: boolean;
  debug: boolean;
}

export function createViewer(choices: Partial<Viewer> = {}): Viewer {
  return {
    camera: "rider",
    fieldOfView: 100,
    sideYaw: undefined,
    glance: 0,
    turn: 0,
    tilt: 0,
    dragging: false,
    zoom: 1,
    move: { forward: 0, left: 0 },
    freePosition: undefined,
    farClip: USUAL_FAR_CLIP,
    pointer: undefined,
    volume: 0.7,
    minimap: false,
    debug: false,
    ...choices,
  };
}

export function nextCamera(viewer: Viewer): void {
  const camera = CAMERAS[(CAMERAS.indexOf(viewer.camera) + 1) % CAMERAS.length];
  Object.assign(viewer, { camera, turn: 0, tilt: 0, zoom: 1 });
}
