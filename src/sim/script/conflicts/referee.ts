import { type StagedConflict, TOLERANCE } from "../../../model/scenario/script.ts";
import { emit, type World } from "../../world/world.ts";
import type { Rider } from "./scene.ts";

/** Seconds by which the actor may be off its time. The rest of the tolerance is for the bodies' outlines. */
export const TIMING = 0.1;
/** A rider who has moved so many metres sideways, or changed speed by so many m/s, since the commit has made the result their own. */
const EVASION = { metres: 0.5, speed: 1.5 };

/** Tells whether a conflict came off within its tolerances, and reports what became of it. */
export class Referee {
  hasEvaded = false;
  /** The actor's, while an action has taken it over. */
  speedAtOverride: number | undefined;
  private atCommit?: { speed: number; lateral: number };
  private isJudged = false;

  constructor(
    private readonly world: World,
    private readonly conflict: StagedConflict,
  ) {}

  noteCommit({ speed, progress: { lateral } }: Rider): void {
    this.atCommit = { speed, lateral };
  }

  watch({ speed, progress: { lateral } }: Rider): void {
    const { atCommit } = this;
    if (!atCommit) return;
    this.hasEvaded ||=
      Math.abs(lateral - atCommit.lateral) > EVASION.metres || Math.abs(speed - atCommit.speed) > EVASION.speed;
  }

  judgeArrival(speed: number, late: number): void {
    const isPass = this.conflict.kind === "clearance";
    const isOff = Math.abs(speed - (this.conflict.speed ?? speed)) > TOLERANCE.speed;
    if (!isPass && late < -TIMING) this.fail("the actor came too soon");
    else if (isOff && !(isPass && this.hasEvaded)) this.fail(`the actor's speed was ${speed.toFixed(1)} m/s`);
  }

  /** As soon as it can be told from the least distance so far, since the ride may end with the pass. */
  judgeClearance(least: number, isOver: boolean): void {
    if (this.isJudged || this.hasEvaded || this.speedAtOverride !== undefined) return;
    const { value } = this.conflict;
    const lowest = value - TOLERANCE.clearance;
    this.isJudged = isOver;
    if (isOver && Math.abs(least - value) > TOLERANCE.clearance) this.fail(`the clearance was ${least.toFixed(2)} m`);
    else if (least < lowest) this.fail(`the clearance was below ${lowest.toFixed(2)} m`);
  }

  report(type: "conflict" | "conflict-missed", reason?: string): void {
    const { id, actor, x, y } = this.conflict;
    const text = reason ? `${id}: ${reason}` : id;
    const override = this.speedAtOverride === undefined ? {} : { value: this.speedAtOverride };
    emit(this.world, { type, subject: actor, other: this.world.scenario.rider.name, text, x, y, ...override });
  }

  private fail(reason: string): void {
    this.isJudged = true;
    this.report("conflict-missed", reason);
  }
}
