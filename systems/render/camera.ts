import { DEGREE } from "../../src/base/geometry/angles.ts";
import { aimMount, cameraRig, fieldOfViewOf, pictureSize, setLens } from "../../src/view/camera/camera.ts";
import { defineRenderSystem } from "../../src/view/world.ts";

/** Keeps the camera at the viewpoint, with the lens and the side screen's turn that the viewer has set. */
export const camera = defineRenderSystem("camera", (world) => {
  const { viewer, stage } = world;
  const { mount, shot } = cameraRig(world);
  aimMount(mount, shot);
  stage.camera.near = shot.near;
  stage.camera.far = Math.max(viewer.farClip, 2 * shot.near);
  // A headset moves the camera within its mount, and brings its own lenses.
  if (!stage.renderer.xr.isPresenting) {
    stage.camera.position.set(0, 0, 0);
    stage.camera.rotation.set(0, -(viewer.sideYaw ?? 0) * DEGREE, 0);
    setLens(stage.camera, pictureSize(world), fieldOfViewOf(viewer), shot.shift);
  }
  mount.updateMatrixWorld();
});
