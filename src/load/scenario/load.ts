import type { FileSource } from "../../base/files/file-source.ts";
import { InputError } from "../../base/files/input-error.ts";
import type { LoadRequest, Scenario } from "../../model/scenario/scenario.ts";
import { keepingConversions } from "../osm/osm-map.ts";
import { loadScenarioFile } from "./from-file.ts";
import { loadSumoScenario } from "./from-sumo.ts";
import { withTriggersBeside } from "./triggers-beside.ts";
import { withWarmUp } from "./warm-up.ts";

export function isScenarioFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

/** Loads any kind of scenario, and notes the files that it is made of. */
export async function loadScenario(given: LoadRequest): Promise<Scenario> {
  const { convertOsm, shareNetwork, ...request } = keepingConversions(given);
  const paths = new Set<string>();
  const files: FileSource = {
    variable: request.files.variable,
    async open(path) {
      const stream = await request.files.open(path);
      if (stream) paths.add(path);
      return stream;
    },
  };
  const noting = { ...request, files, convertOsm, shareNetwork };
  const scenario = isScenarioFile(request.entry)
    ? await loadScenarioFile(noting)
    : withWarmUp(await withTriggersBeside(await loadSumoScenario(noting), noting), request.warmUp);
  const { warmUp, begin, end = Infinity } = scenario;
  if (warmUp && end <= begin)
    throw new InputError(`a warm-up of ${warmUp} s leaves no time to ride before the end at ${end} s`, {
      file: request.entry,
    });
  if (request.drivingSide === "left" && !scenario.network.leftHand) {
    const cause = "keeps to the right. --left-hand is for OpenStreetMap data, which does not say";
    throw new InputError(cause, { file: request.entry });
  }
  return { ...scenario, origin: { request, paths: [...paths] } };
}
