import { packScenario } from "../../load/scenario/packed.ts";
import { signalOffsets } from "../../model/network/traffic-light.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { ChunkKind, storeChunk } from "./chunks.ts";
import type { Header } from "./records.ts";

const FILE_PIECE_BYTES = 4 * 2 ** 20;

/** What every recording of a scenario holds of it. */
export interface EmbeddedScenario {
  header: Pick<Header, "name" | "seed" | "parameters" | "begin" | "lights" | "lanes" | "files" | "load">;
  storedFiles: Uint8Array[];
}

async function compress(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function embedScenario(scenario: Scenario): Promise<EmbeddedScenario> {
  const { name, seed, parameters, begin, network } = scenario;
  const packed = await packScenario(scenario);
  const files = Object.entries(packed.files);
  const storedFiles: Uint8Array[] = [];
  for (const [index, [, bytes]] of files.entries()) {
    for (let at = 0; at < bytes.length; at += FILE_PIECE_BYTES) {
      const payload = bytes.subarray(at, at + FILE_PIECE_BYTES);
      storedFiles.push(storeChunk({ kind: ChunkKind.file, index, payload }, await compress(payload)));
    }
  }
  const offsets = signalOffsets(network.lights);
  const header = {
    name,
    seed,
    parameters,
    begin,
    load: packed.request,
    files: files.map(([path, bytes]) => ({ path, size: bytes.length })),
    lights: network.lights.map(({ id }, light) => ({ id, signals: offsets[light + 1] - offsets[light] })),
    lanes: network.lanes.map(({ id }) => id),
  };
  return { header, storedFiles };
}
