import type { Recording } from "../links/recording/reader.ts";
import type { Sample } from "../links/recording/sample.ts";
import { isOnSeat } from "../model/frames/head.ts";
import type { Scenery } from "../model/network/scenery.ts";
import type { Scenario } from "../model/scenario/scenario.ts";
import { WallIndex } from "../sim/contact/walls.ts";
import type { Encounter } from "./encounters.ts";
import { type FirstSight, SIGHT_RANGE, SightWatch } from "./first-sight.ts";
import type { Gaze } from "./gaze.ts";
import { type Glance, GlanceWatch } from "./glances.ts";
import { lookerAt } from "./looker.ts";

/** What hides things, beside vehicles. */
export type Surroundings = Pick<Scenario, "scenery" | "weather">;

/** Metres, more than a rider's eyes ever are from their front. */
const EYES_OFF_FRONT = 10;

const wallsOf = new WeakMap<Scenery, WallIndex>();

/** Where the rider looked. Takes a ride tick by tick. */
export class Looking {
  private readonly glanceWatch = new GlanceWatch();
  private hasHead = false;

  constructor(private readonly gaze: Gaze) {}

  add({ time, rider, head }: Sample): void {
    const isSeated = head !== undefined && isOnSeat(head);
    this.hasHead ||= isSeated;
    if (rider) this.glanceWatch.add(time, rider, isSeated ? lookerAt(time, rider, head, this.gaze) : {});
  }

  /** Undefined where the rider's head was never recorded. */
  glances(): Glance[] | undefined {
    return this.hasHead ? this.glanceWatch.finish() : undefined;
  }

  /** From a second pass over the times before the encounters. Without the scenery nothing is said to be visible. */
  async sights(
    recording: Recording,
    surroundings: Surroundings | undefined,
    encounters: readonly Encounter[],
  ): Promise<Map<Encounter, FirstSight>> {
    if (!surroundings || encounters.length === 0) return new Map();
    const { scenery, weather } = surroundings;
    const walls = wallsOf.get(scenery) ?? new WallIndex(scenery);
    wallsOf.set(scenery, walls);
    const watch = new SightWatch(encounters, walls, weather, this.hasHead);
    const company = { range: SIGHT_RANGE + EYES_OFF_FRONT };
    const needsBefore = (time: number): boolean => watch.isOpenBefore(time);
    for await (const batch of recording.batches(recording.header.begin, { company, needsBefore })) {
      for (const { time, rider, head, others } of batch) {
        if (rider) watch.add(time, lookerAt(time, rider, head, this.gaze), others);
      }
    }
    return watch.sights;
  }
}
