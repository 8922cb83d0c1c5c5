import {
  type BufferGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  Sphere,
} from "three";
import { LINEAR } from "./finishes.ts";

/** A shape that is drawn any number of times in one call. */
export interface Model {
  build(): BufferGeometry;
  /** Small parts and distant stand-ins cast none, which spares a second draw call. */
  castsShadow?: boolean;
}

interface Batch {
  mesh: InstancedMesh;
  look: InstancedBufferAttribute;
  /** Of one instance, over all passes. */
  triangles: number;
}

const FIRST_CAPACITY = 64;

function instanced(floats: number, capacity: number, earlier?: InstancedBufferAttribute): InstancedBufferAttribute {
  const values = new Float32Array(floats * capacity);
  if (earlier) values.set(earlier.array);
  return new InstancedBufferAttribute(values, floats).setUsage(DynamicDrawUsage);
}

/** One instanced mesh for each model, made on first use and filled anew for every frame. */
export class Batches {
  readonly group = new Group();
  /** In what has been put since `clear`, over all passes. */
  triangles = 0;
  private readonly batches = new Map<Model, Batch>();

  constructor(
    private readonly material: Material,
    private readonly shadows: boolean,
  ) {}

  clear(): void {
    this.triangles = 0;
    for (const { mesh } of this.batches.values()) mesh.count = 0;
  }

  /** Builds a model ahead of its first use. */
  prepare(model: Model): void {
    if (!this.batches.has(model)) this.enlarge(model, undefined);
  }

  /** `colour` is 0xRRGGBB; `extra` is the last number of the shader's `look`. */
  put(model: Model, matrix: Matrix4, colour: number, extra = 0): void {
    let batch = this.batches.get(model);
    if (!batch || batch.mesh.count === batch.look.count) batch = this.enlarge(model, batch);
    const at = batch.mesh.count++;
    matrix.toArray(batch.mesh.instanceMatrix.array, at * 16);
    batch.look.setXYZW(at, LINEAR[(colour >> 16) & 255], LINEAR[(colour >> 8) & 255], LINEAR[colour & 255], extra);
    this.triangles += batch.triangles;
  }

  /** Hands what has been put to the renderer. */
  commit(): void {
    for (const { mesh, look } of this.batches.values()) {
      mesh.visible = mesh.count > 0;
      if (!mesh.visible) continue;
      for (const attribute of [mesh.instanceMatrix, look]) {
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    }
  }

  dispose(): void {
    for (const batch of this.batches.values()) this.release(batch);
    this.batches.clear();
    this.material.dispose();
    this.group.removeFromParent();
  }

  private release({ mesh }: Batch): void {
    mesh.geometry.dispose();
    mesh.dispose();
    mesh.removeFromParent();
  }

  private enlarge(model: Model, full: Batch | undefined): Batch {
    if (full) this.release(full);
    const capacity = full ? 4 * full.look.count : FIRST_CAPACITY;
    const look = instanced(4, capacity, full?.look);
    const geometry = (full?.mesh.geometry ?? model.build()).setAttribute("look", look);
    const mesh = new InstancedMesh(geometry, this.material, 0);
    mesh.instanceMatrix = instanced(16, capacity, full?.mesh.instanceMatrix);
    mesh.count = full?.mesh.count ?? 0;
    mesh.frustumCulled = false;
    // Or three.js would measure every instance, only to sort the meshes.
    mesh.boundingSphere = new Sphere();
    mesh.receiveShadow = this.shadows;
    mesh.castShadow = this.shadows && Boolean(model.castsShadow);
    const batch = { mesh, look, triangles: (geometry.getAttribute("position").count / 3) * (mesh.castShadow ? 2 : 1) };
    this.group.add(mesh);
    this.batches.set(model, batch);
    return batch;
  }
}
