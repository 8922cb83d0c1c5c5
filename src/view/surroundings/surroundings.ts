import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Float32BufferAttribute,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
} from "three";
import type { Scene } from "../../frames/messages.ts";
import { pointAlong, polylineLength } from "../../geometry/polyline.ts";
import type { Stage, Surroundings } from "../stage.ts";

function laneGeometry(stage: Stage, scene: Scene): BufferGeometry {
  const positions: number[] = [];
  for (const lane of scene.network.lanes) {
    if (scene.network.edges[lane.edge].kind === "walkingArea") continue;
    const length = polylineLength(lane.shape);
    const steps = Math.ceil(length / 8);
    for (let step = 0; step < steps; step++) {
      for (const [ahead, side] of [
        [0, 1],
        [0, -1],
        [1, -1],
        [0, 1],
        [1, -1],
        [1, 1],
      ]) {
        const { x, y, z } = pointAlong(lane.shape, ((step + ahead) * length) / steps, (side * lane.width) / 2);
        positions.push(x - stage.origin.x, y - stage.origin.y, z);
      }
    }
  }
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function createSurroundings(stage: Stage, scene: Scene): Surroundings {
  const ground = new Mesh(
    new PlaneGeometry(20_000, 20_000),
    new MeshLambertMaterial({ color: 0x6c8a4a, depthWrite: false }),
  );
  ground.renderOrder = -1;
  const lanes = new Mesh(laneGeometry(stage, scene), new MeshLambertMaterial({ color: 0x55565a }));
  const sun = new DirectionalLight(0xfff0dd, 2);
  sun.position.set(1, -2, 3);
  const group = new Group().add(ground, lanes, sun, new HemisphereLight(0xcfe0ff, 0x8a8070, 1.2));
  stage.scene.add(group);
  stage.scene.background = new Color(0xbcd4ea);
  stage.scene.fog = new Fog(0xbcd4ea, 100, 900);
  return {
    darkness: 0,
    update(): void {},
    showSignals(): void {},
    surfaceLift: () => 0,
    dispose(): void {
      group.removeFromParent();
      for (const mesh of [ground, lanes]) {
        mesh.geometry.dispose();
        mesh.material.dispose();
      }
    },
  };
}
