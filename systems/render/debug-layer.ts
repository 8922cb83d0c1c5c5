import { defineResource } from "../../src/base/ecs/world.ts";
import { clamp } from "../../src/base/geometry/scalar.ts";
import { laneFinder } from "../../src/model/network/lane-finder.ts";
import { signalOffsets } from "../../src/model/network/traffic-light.ts";
import { cameraRig, subjectOf } from "../../src/view/camera/camera.ts";
import {
  drawBookings,
  drawCrossings,
  drawLanes,
  drawLights,
  drawPointer,
  drawTriggers,
} from "../../src/view/debug/layers.ts";
import { Sketch } from "../../src/view/debug/sketch.ts";
import { defineRenderSystem, type ViewWorld } from "../../src/view/world.ts";

const layerOf = defineResource((world: ViewWorld) => {
  const sketch = new Sketch(world.stage);
  world.overlay.prepend(sketch.canvas);
  return { sketch, offsets: signalOffsets(world.scene.network.lights) };
});

/** While it is switched on, keeps ids, crossings, bookings, lights and triggers drawn over the picture. */
export const debugLayer = defineRenderSystem(
  "debug-layer",
  (world) => {
    const {
      viewer,
      feed,
      stage,
      scene: { network },
    } = world;
    const { sketch, offsets } = layerOf(world);
    sketch.canvas.hidden = !viewer.debug;
    if (!viewer.debug) return;
    const { shot } = cameraRig(world);
    const subject = subjectOf(world);
    const { x, y } = viewer.freeView ?? { x: subject.x + stage.origin.x, y: subject.y + stage.origin.y };
    const range = clamp(2 * (shot.position.z - subject.z), 90, 300);
    const hits = laneFinder(network).near(x, y, range);
    const signals = feed.signals ?? [];
    sketch.begin();
    const pointed = viewer.pointer && sketch.ground(viewer.pointer, subject.z);
    if (pointed) drawPointer(sketch, network, pointed);
    if (feed.debug) drawTriggers(sketch, feed.debug, subject.z);
    drawCrossings(sketch, network, hits);
    drawLights(sketch, network, hits, ({ light, signal }) =>
      String.fromCharCode(signals[offsets[light] + signal] ?? 63),
    );
    if (feed.debug) drawBookings(sketch, network, feed.debug, feed.playback.time);
    drawLanes(sketch, network, hits);
    sketch.end();
  },
  { finish: (world) => layerOf(world).sketch.canvas.remove() },
);
