import { dirname, join } from "pathe";
import { toDotPath } from "zod/v4/core";
import { fromBase64 } from "../../base/files/base64.ts";
import { InputError } from "../../base/files/input-error.ts";
import { type Gltf, gltfSchema } from "./gltf-schema.ts";

type Read = (path: string) => Promise<Uint8Array>;

/** The elements of an accessor, each with at least the numbers that were asked for. */
export interface Elements {
  count: number;
  at(index: number): number[];
}

const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942, header: 12, chunkHeader: 8 };
/** Those that change only how a surface shines, or that are read. */
const HARMLESS = /^KHR_(materials_|lights_punctual|texture_transform|mesh_quantization)/;
const DATA_URI = /^data:[^,]*;base64,/i;
const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
/** By `componentType`. A normalised value is a share of `full`. */
const COMPONENTS = {
  5120: { bytes: 1, get: "getInt8", full: 127 },
  5121: { bytes: 1, get: "getUint8", full: 255 },
  5122: { bytes: 2, get: "getInt16", full: 32_767 },
  5123: { bytes: 2, get: "getUint16", full: 65_535 },
  5125: { bytes: 4, get: "getUint32", full: 1 },
  5126: { bytes: 4, get: "getFloat32", full: 1 },
} as const;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** By their type. A file that is no GLB is all JSON. */
function chunksOf(bytes: Uint8Array, file: string): Map<number, Uint8Array> {
  const view = viewOf(bytes);
  if (bytes.length < GLB.header || view.getUint32(0, true) !== GLB.magic) return new Map([[GLB.json, bytes]]);
  if (view.getUint32(4, true) !== 2) throw new InputError("only glTF 2.0 can be read", { file });
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw new InputError("is cut short", { file });
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB.header; at + GLB.chunkHeader <= length; ) {
    const end = at + GLB.chunkHeader + view.getUint32(at, true);
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + GLB.chunkHeader, end));
    at = end;
  }
  return chunks;
}

/** The path below the model's folder that a URI means, or undefined if it leads anywhere else. */
function pathBeside(uri: string): string | undefined {
  const escapes = /(%[0-9a-f]{2})+/gi;
  const decode = (run: string): string =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16)));
  const path = uri.replace(escapes, decode).replaceAll("\\", "/");
  return /^\/|:|\0/.test(path) || path.split("/").includes("..") ? undefined : path;
}

/** A .gltf or .glb file with its buffers and images. It reads nothing but files in its own folder or below. */
export class GltfFile {
  readonly json: Gltf;
  private readonly binary: Uint8Array | undefined;
  private readonly byUri = new Map<string, Uint8Array>();

  constructor(
    readonly path: string,
    bytes: Uint8Array,
    private readonly read: Read,
  ) {
    const chunks = chunksOf(bytes, path);
    this.binary = chunks.get(GLB.binary);
    this.json = this.parse(new TextDecoder().decode(chunks.get(GLB.json)));
    const unread = this.json.extensionsRequired.find((name) => !HARMLESS.test(name));
    if (unread) this.refuse(`needs the extension ${unread}; export it without compression, with PNG or JPEG images`);
    for (const { uri = "" } of [...this.json.buffers, ...this.json.images]) {
      if (DATA_URI.test(uri) || pathBeside(uri) !== undefined) continue;
      const shown = JSON.stringify(uri.slice(0, 100));
      this.refuse(`names ${shown}; nothing is fetched, so put its buffers and images in its folder, or use a .glb`);
    }
  }

  refuse(cause: string): never {
    throw new InputError(cause, { file: this.path });
  }

  item<
    List extends
      | "scenes"
      | "nodes"
      | "meshes"
      | "materials"
      | "textures"
      | "images"
      | "accessors"
      | "bufferViews"
      | "buffers",
  >(list: List, index: number): Gltf[List][number] {
    return this.json[list][index] ?? this.refuse(`refers to ${list}[${index}], which it does not have`);
  }

  async image(index: number): Promise<Uint8Array> {
    const { uri, bufferView = -1 } = this.item("images", index);
    return uri === undefined ? this.bufferView(bufferView) : this.bytesAt(uri);
  }

  async elements(index: number, leastWidth: number): Promise<Elements> {
    const { bufferView, byteOffset, componentType, normalized, count, type, sparse } = this.item("accessors", index);
    const refuse = (cause: string): never => this.refuse(`accessors[${index}] ${cause}`);
    if (sparse || bufferView === undefined) return refuse("is sparse or compressed; export it with plain buffers");
    const { bytes, get, full } = COMPONENTS[componentType];
    const width = WIDTHS[type];
    if (!(width >= leastWidth)) refuse(`cannot be of the type ${type}`);
    const stride = this.item("bufferViews", bufferView).byteStride ?? width * bytes;
    const view = viewOf(await this.bufferView(bufferView));
    if (byteOffset + stride * (count - 1) + width * bytes > view.byteLength) refuse("runs past the end of its data");
    const at = (element: number): number[] => {
      if (!(Number.isInteger(element) && element >= 0 && element < count)) refuse(`has no element ${element}`);
      const values: number[] = [];
      for (let part = 0; part < leastWidth; part++) {
        values.push(view[get](byteOffset + stride * element + part * bytes, true) / (normalized ? full : 1));
      }
      return values;
    };
    return { count, at };
  }

  private parse(text: string): Gltf {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      this.refuse("is no glTF model; export it as .glb or .gltf");
    }
    const { data, error } = gltfSchema.safeParse(value);
    return data ?? this.refuse(`is no valid glTF: ${toDotPath(error.issues[0].path)}: ${error.issues[0].message}`);
  }

  private async bufferView(index: number): Promise<Uint8Array> {
    const { buffer, byteOffset, byteLength } = this.item("bufferViews", index);
    const { uri } = this.item("buffers", buffer);
    const bytes = uri === undefined ? this.binary : await this.bytesAt(uri);
    if (!bytes || byteOffset + byteLength > bytes.length) this.refuse(`buffers[${buffer}] is missing or cut short`);
    return bytes.subarray(byteOffset, byteOffset + byteLength);
  }

  private async bytesAt(uri: string): Promise<Uint8Array> {
    const bytes =
      this.byUri.get(uri) ??
      (DATA_URI.test(uri) ? this.decode(uri) : await this.read(join(dirname(this.path), pathBeside(uri) ?? "")));
    this.byUri.set(uri, bytes);
    return bytes;
  }

  private decode(uri: string): Uint8Array {
    try {
      return fromBase64(uri.replace(DATA_URI, ""));
    } catch {
      return this.refuse("holds data that is not base64");
    }
  }
}
