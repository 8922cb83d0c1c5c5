import type { FileSource } from "../input/file-source.ts";
import { loadScenarioFile } from "./from-file.ts";
import { loadSumoScenario } from "./from-sumo.ts";
import type { LoadRequest, Scenario } from "./scenario.ts";

export function isScenarioFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

/** Loads any kind of scenario, and notes the files that it is made of. */
export async function loadScenario(request: LoadRequest): Promise<Scenario> {
  const paths = new Set<string>();
  const files: FileSource = {
    async open(path) {
      const stream = await request.files.open(path);
      if (stream) paths.add(path);
      return stream;
    },
  };
  const load = isScenarioFile(request.entry) ? loadScenarioFile : loadSumoScenario;
  const scenario = await load({ ...request, files });
  return { ...scenario, origin: { request, paths: [...paths] } };
}
