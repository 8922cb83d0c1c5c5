import type { RideChoice } from "../../../frames/messages.ts";
import { sceneOf } from "../../../frames/scene.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { type Condition, type Plan, PRACTICE } from "../../../study/plan.ts";
import type { Trial } from "../../../study/progress.ts";
import { rideTitle } from "../../../study/prompts.ts";
import type { Audience } from "../../audience.ts";
import { pace } from "../../pacer.ts";
import { holdUntilShown, presentRide, setPaused } from "../../present-ride.ts";
import { type Ride, riddenEnd } from "../../ride.ts";
import { openRide } from "../features.ts";
import { nodeClock } from "../node-clock.ts";
import type { RecordingFlags } from "../recording/feature.ts";
import type { ParticipantFolder } from "./participant-folder.ts";

/** Seconds that a simulated participant rides where nothing else would stop them. */
const ENDLESS_RIDE = 3600;

interface TrialOptions {
  plan: Plan;
  autopilot: boolean;
  /** Infinity runs without views. */
  timeScale: number;
  listen: string;
  choice: Partial<RideChoice>;
  /** For the links of `run`. */
  flags: { eviResume?: boolean };
}

/** A conflict that took place while the participant's page was closed would count as ridden. */
function pauseUnseen(ride: Ride, audience: Audience): void {
  ride.afterTick(({ tick }) => tick > 0 && audience.size === 0 && setPaused(ride, audience, true));
}

/** Opens each attempt's ride with its links and its recording, and sets it going. */
export class TrialRides {
  private isFirst = true;

  constructor(
    private readonly folder: ParticipantFolder,
    private readonly audience: Audience,
    private readonly options: TrialOptions,
  ) {}

  async start(scenario: Scenario, condition: Condition, trial: Trial): Promise<Ride> {
    const { folder, audience, options } = this;
    const attempt = folder.nextAttempt(trial);
    const ride = await this.open(scenario, condition, {
      record: folder.pathOf(trial, attempt),
      studyLabels: {
        study: options.plan.name,
        participant: folder.participant,
        condition: condition.id,
        conditionNumber: options.plan.conditions.indexOf(condition) + 1,
        trial: trial.number,
        repetition: trial.repetition,
        attempt,
        practice: condition.id === PRACTICE,
      },
    });
    await folder.add({ type: "started", trial: trial.number, attempt }).catch(async (error) => {
      await ride.finish("a failed start");
      throw error;
    });
    this.isFirst = false;
    ride.timeScale = options.timeScale;
    if (ride.world.settings.viewed) {
      presentRide(ride, { ...sceneOf(scenario), name: rideTitle(options.plan, folder.progress) }, audience, nodeClock);
      if (!options.autopilot || audience.size > 0) holdUntilShown(ride, audience);
      if (!options.autopilot) pauseUnseen(ride, audience);
    }
    void pace(ride, nodeClock);
    return ride;
  }

  private open(scenario: Scenario, { duration }: Condition, recording: RecordingFlags): Promise<Ride> {
    const { autopilot, timeScale, listen, choice, flags } = this.options;
    const viewed = Number.isFinite(timeScale);
    const ownEnd = riddenEnd(scenario) ?? (viewed ? undefined : scenario.begin + ENDLESS_RIDE);
    return openRide(
      scenario,
      {
        settings: { rider: true, autopilot, viewed },
        end: duration === undefined ? ownEnd : scenario.begin + duration,
      },
      {
        flags: { ...flags, ...recording, eviResume: flags.eviResume && this.isFirst },
        choice,
        listen,
        servesRobots: viewed,
      },
    );
  }
}
