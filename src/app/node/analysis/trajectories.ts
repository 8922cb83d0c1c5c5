import { type FileHandle, open } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { Shape } from "../../../../components/road-user.ts";
import { writeFcdElement } from "../../../analysis/fcd-element.ts";
import { TRAJECTORY_TITLES, trajectoryRows } from "../../../analysis/tables.ts";
import type { Network } from "../../../network/network.ts";
import type { Recording } from "../../../recording/reader.ts";
import type { Sample } from "../../../recording/sample.ts";
import type { XmlQueue } from "../../../sumo/outputs/xml-queue.ts";
import { OutputFile } from "../outputs/output-file.ts";
import { csvOf } from "./csv.ts";

const DISK_WAIT_MS = 10;

/** One table of everyone's motion in any number of recordings. The file is made with the first. */
export class TrajectoryCsv {
  private file: FileHandle | undefined;

  constructor(private readonly path: string) {}

  async add(recording: Recording, name: string): Promise<void> {
    if (!this.file) {
      this.file = await open(this.path, "w");
      await this.file.writeFile(csvOf([TRAJECTORY_TITLES]));
    }
    for await (const batch of recording.batches()) {
      await this.file.writeFile(csvOf(batch.flatMap((sample) => trajectoryRows(name, recording.header, sample))));
    }
  }

  async close(): Promise<void> {
    await this.file?.close();
  }
}

/** Vehicles, then persons, on the ticks at which everyone was sampled. */
function writeSample(
  queue: XmlQueue,
  { time, rider, others }: Sample,
  lanes: string[],
  edges: Map<string, string>,
): void {
  if (!others) return;
  const everyone = rider ? [rider, ...others] : others;
  queue.markup("    <timestep").number("time", time).markup(">\n");
  for (const isPerson of [false, true]) {
    for (const user of everyone) {
      if (isPerson !== (user.shape === Shape.pedestrian)) continue;
      writeFcdElement(queue, user, isPerson, isPerson ? edges.get(lanes[user.lane]) : lanes[user.lane]);
    }
  }
  queue.markup("    </timestep>\n");
}

export async function writeFcd(path: string, recording: Recording, { lanes, edges }: Network): Promise<void> {
  const edgeIds = new Map(lanes.map(({ id, edge }) => [id, edges[edge].id]));
  let hasFailed = false;
  const file = new OutputFile(path, "fcd-export", "fcd_file.xsd", () => (hasFailed = true));
  try {
    file.flush();
    for await (const batch of recording.batches()) {
      for (const sample of batch) writeSample(file.queue, sample, recording.header.lanes, edgeIds);
      file.flush();
      while (file.isBehind && !hasFailed) await setTimeout(DISK_WAIT_MS);
      if (hasFailed) break;
    }
  } finally {
    await file.close();
  }
}
