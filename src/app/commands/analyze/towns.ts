import { createHash } from "node:crypto";
import { sum } from "d3-array";
import type { Town } from "../../../analysis/report/map.ts";
import type { Setting } from "../../../analysis/result.ts";
import type { Recording } from "../../../links/recording/reader.ts";
import type { PackedScenario } from "../../../load/scenario/packed.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";

/** The most towns that are kept, and lanes in them. In a sweep each recording has a scenario of its own. */
const KEPT = { towns: 32, lanes: 200_000 };

/** Equal for scenarios whose files have the same contents. */
export function digestOf({ files }: PackedScenario): string {
  const hash = createHash("sha256");
  for (const path of Object.keys(files).sort()) hash.update(files[path]);
  return hash.digest("hex");
}

function townOf({ network, scenery, weather, rider, script, series, streets, sections }: Scenario): Town & Setting {
  return { network, scenery, rider, script, series, streets, sections, surroundings: { scenery, weather } };
}

/** Keeps the towns that were last asked for, as many participants ride in each. */
export class Towns {
  private readonly kept = new Map<string, Town & Setting>();

  async of(recording: Recording): Promise<{ town: Town & Setting; digest: string }> {
    const packed = await recording.packedScenario();
    const digest = digestOf(packed);
    const key = digest + JSON.stringify(packed.request);
    const town = this.kept.get(key) ?? townOf(await recording.scenario());
    this.kept.delete(key);
    this.kept.set(key, town);
    for (const oldest of this.kept.keys()) if (oldest !== key && this.isFull) this.kept.delete(oldest);
    return { town, digest };
  }

  private get isFull(): boolean {
    return this.kept.size > KEPT.towns || sum(this.kept.values(), ({ network }) => network.lanes.length) > KEPT.lanes;
  }
}
