import { defineResource } from "../../base/ecs/world.ts";
import { Warnings } from "../../base/files/warnings.ts";
import type { World } from "./world.ts";

/** Warnings that also name the first road user whom each concerned. */
class RunWarnings extends Warnings {
  private readonly firstWordings = new Map<string, string>();

  override add(message: string, name?: string): void {
    const wording = this.firstWordings.get(message) ?? (name ? `${message}, first "${name}"` : message);
    this.firstWordings.set(message, wording);
    super.add(wording);
  }
}

/** What went amiss while the simulation ran, such as trips without a route. The host prints it at the end. */
export const runWarnings = defineResource((_: World) => new RunWarnings());
