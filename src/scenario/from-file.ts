import { InputError } from "../input/input-error.ts";
import type { LoadRequest, Scenario } from "./scenario.ts";

// TODO: not built yet.
export async function loadScenarioFile(request: LoadRequest): Promise<Omit<Scenario, "origin">> {
  throw new InputError("cannot be read yet", { file: request.entry });
}
