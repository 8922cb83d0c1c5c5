import { query } from "bitecs";
import { BoxGeometry, Color, Euler, InstancedMesh, Matrix4, MeshLambertMaterial, Vector3 } from "three";
import { defineResource } from "../../src/ecs/world.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const boxes = defineResource((world: ViewWorld) => {
  const mesh = new InstancedMesh(new BoxGeometry().translate(-0.5, 0, 0.5), new MeshLambertMaterial(), 4096);
  mesh.frustumCulled = false;
  world.stage.scene.add(mesh);
  return mesh;
});

/** Keeps one box for each road user. */
export const vehicleInstances = defineRenderSystem("vehicle-instances", (world) => {
  const { Seen, Pose, Body } = world.components;
  const mesh = boxes(world);
  const hidden = world.viewer.camera === "rider" ? seenRider(world) : undefined;
  mesh.count = 0;
  for (const entity of query(world, [Seen])) {
    if (entity === hidden) continue;
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(0, -Pose.pitch[entity], Pose.heading[entity], "ZYX"))
      .scale(new Vector3(Body.length[entity], Body.width[entity], Body.height[entity]))
      .setPosition(Pose.x[entity] - world.stage.origin.x, Pose.y[entity] - world.stage.origin.y, Pose.z[entity]);
    mesh.setColorAt(mesh.count, new Color(Seen.colour[entity]));
    mesh.setMatrixAt(mesh.count++, matrix);
  }
  mesh.instanceMatrix.needsUpdate = true;
  if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
});
