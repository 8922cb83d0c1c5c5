import { InputError } from "../../../base/files/input-error.ts";
import type { Outcome, TrialResult } from "../../../links/recording/records.ts";
import type { Prompt } from "../../../model/frames/messages.ts";
import { QUIT, setAsideAs } from "../../../model/frames/ride-ends.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { OPERATOR_ENDED } from "../../../study/attempt-result.ts";
import {
  COMMANDS,
  type Command,
  type OperatorMessage,
  type Phase,
  type TrialRequest,
} from "../../../study/operator-messages.ts";
import { type Condition, PRACTICE, type Question, questionsAfter } from "../../../study/plan.ts";
import type { Trial } from "../../../study/progress.ts";
import { checkAnswers, promptFor } from "../../../study/prompts.ts";
import { changeFor } from "../../../study/trial-changes.ts";
import type { Audience } from "../../ride/audience.ts";
import type { Ride, RideEnd } from "../../ride/ride.ts";
import { calibrateHandlebar, sensorsOf } from "./calibration.ts";
import type { ParticipantFolder } from "./participant-folder.ts";
import { hasBeenRidden, type TrialRide, type TrialRides } from "./trial-rides.ts";

const TOO_LATE = "That came too late and changed nothing: the session had moved on.";

/** One participant's way through their trials. Where they stand follows from the journal alone. */
export class Session {
  phase: Phase = "ready";
  /** Names the participant, trial, attempt and phase, alike in every run of the command. It is also the prompt's id. */
  step = "";
  prompt: Prompt | undefined;
  /** The open trial's. */
  scenario: Scenario | undefined;
  riding: TrialRide | undefined;
  /** What last went wrong, until the next command. */
  fault: unknown;
  /** What came of the operator's last request, until the next. */
  notice: string | undefined;
  /** Called after each request has been dealt with. */
  onSettled: () => void = () => {};
  /** Resolves when the session has been told to quit and has closed its ride. */
  readonly over: Promise<void>;

  private isWelcomed: boolean;
  private isOver = false;
  private end = (): void => {};
  private work: Promise<void> = Promise.resolve();

  constructor(
    readonly folder: ParticipantFolder,
    private readonly audience: Audience,
    private readonly rides: TrialRides,
  ) {
    this.isWelcomed = folder.progress.attempts.length > 0 || folder.study.plan.instructions === "";
    this.over = new Promise((resolve) => {
      this.end = resolve;
    });
    audience.listen((message) => {
      if (message.type === "answer") void this.inTurn(() => this.answer(message.prompt, message.answers));
    });
  }

  get commands(): Command[] {
    const { phase, riding } = this;
    const offered: Record<Command, boolean> = {
      start: phase === "welcome" || phase === "ready",
      pause: riding !== undefined && riding.pauses.holder !== "operator",
      resume: riding?.pauses.canResume ?? false,
      // Under a moving rider it would look like a swerve.
      calibrate:
        riding !== undefined &&
        sensorsOf(riding.ride) !== undefined &&
        (riding.ride.isHeld || this.condition?.id === PRACTICE),
      finish: riding !== undefined && hasBeenRidden(riding.ride),
      quit: true,
    };
    return COMMANDS.filter((command) => offered[command]);
  }

  begin(): Promise<void> {
    return this.inTurn(() => this.moveOn());
  }

  obey(message: OperatorMessage): Promise<void> {
    return this.inTurn(async () => {
      if (message.type === "note") return this.folder.add({ type: "note", text: message.text, ...message.about });
      if (message.type === "command" && message.command === "quit") return this.close();
      this.notice = this.isCurrent(message) ? undefined : TOO_LATE;
      if (this.notice) return;
      if (message.type === "change") await this.change(message.request);
      else if (message.type === "answer") await this.answer(message.prompt, message.answers);
      else if (this.commands.includes(message.command)) await this.carryOut(message.command);
      else this.notice = "That is not possible now, and changed nothing.";
    });
  }

  /** A ride that is under way counts as aborted, and its trial stays open. */
  quit(): Promise<void> {
    return this.inTurn(() => this.close());
  }

  private get trial(): Trial {
    return this.folder.progress.open as Trial;
  }

  private get condition(): Condition | undefined {
    return this.folder.study.conditions.get(this.folder.progress.open?.condition ?? "");
  }

  private questionsAfter(trial: Trial): Question[] {
    const { plan, conditions } = this.folder.study;
    return questionsAfter(plan, conditions.get(trial.condition) as Condition);
  }

  private isCurrent(message: Exclude<OperatorMessage, { type: "note" }>): boolean {
    if (message.type === "change") return message.participant === this.folder.participant;
    return (message.type === "answer" ? message.prompt : message.step) === this.step;
  }

  private async carryOut(command: Command): Promise<void> {
    this.fault = undefined;
    if (command === "pause" || command === "resume") this.riding?.pauses.set(command === "pause", "operator");
    else if (command === "calibrate") await this.calibrate();
    else if (command === "finish") void this.riding?.ride.finish(OPERATOR_ENDED);
    else if (this.phase === "ready") await this.startRide();
    else {
      this.isWelcomed = true;
      await this.moveOn();
    }
  }

  private async calibrate(): Promise<void> {
    const text = this.riding && calibrateHandlebar(this.riding.ride);
    const attempt = this.folder.progress.underWay?.number;
    if (text) await this.folder.add({ type: "note", text, trial: this.trial.number, attempt });
    this.notice = text ?? "Nothing was changed: the steering sensor has not been heard.";
  }

  /** A ride of another trial goes on undisturbed. */
  private async change(request: TrialRequest): Promise<void> {
    const trial = this.folder.progress.trial(request.trial);
    if (!trial) return;
    this.fault = undefined;
    const { entries, notice } = changeFor(request, trial, this.questionsAfter(trial));
    await this.thenMoveOn(async () => {
      for (const entry of entries) {
        if (entry.type === "closed" && trial === this.trial) await this.stopRide(entry.outcome);
        await this.folder.add(entry);
      }
      this.notice = notice;
    });
  }

  private async answer(prompt: string, given: Record<string, number>): Promise<void> {
    if (prompt !== this.step || !this.prompt?.button) return;
    if (this.phase !== "questions") return this.carryOut("start");
    const answers = checkAnswers(this.prompt.questions, given);
    if (answers) await this.thenMoveOn(() => this.closeAttempt("done", answers));
  }

  private async startRide(): Promise<void> {
    const { trial, folder } = this;
    // A full disk may have kept the last attempt from being closed.
    await folder.closeCrashed();
    const condition = this.condition as Condition;
    this.scenario ??= await folder.load(condition, trial);
    const whileRiding = (ride: Ride, task: () => Promise<void>): void =>
      void this.inTurn(async () => (this.riding?.ride === ride ? task() : undefined));
    this.riding = await this.rides.start(this.scenario, condition, trial, {
      log: (entry) => void this.inTurn(() => folder.add(entry)),
      startOver: (ride) => whileRiding(ride, () => this.startOver()),
    });
    const { ride } = this.riding;
    this.enter("riding");
    void ride.finished.then((end) => whileRiding(ride, () => this.rideEnded(ride, end)));
  }

  private async startOver(): Promise<void> {
    const { trial } = this;
    await this.thenMoveOn(() => this.closeAttempt("redone"));
    if (this.trial === trial && !this.fault) await this.startRide();
  }

  private rideEnded(ride: Ride, { reason, error }: RideEnd): Promise<void> {
    this.riding = undefined;
    return this.thenMoveOn(async () => {
      if (error) throw error;
      // A program at the services port may ask for this.
      if (reason === QUIT) return this.closeAttempt("aborted");
      if (hasBeenRidden(ride)) return this.folder.add({ type: "ridden", trial: this.trial.number, reason });
      await this.closeAttempt("aborted");
      throw new InputError(`the ride ended before anyone could ride it: ${reason}`);
    });
  }

  private async stopRide(outcome: Outcome): Promise<void> {
    const { riding } = this;
    this.riding = undefined;
    this.fault = (await riding?.ride.finish(setAsideAs(outcome)))?.error;
  }

  private async closeAttempt(outcome: Outcome, answers: TrialResult["answers"] = []): Promise<void> {
    await this.stopRide(outcome);
    await this.folder.add({ type: "closed", trial: this.trial.number, outcome, answers });
  }

  private async thenMoveOn(task: () => Promise<void>): Promise<void> {
    try {
      await task();
    } finally {
      await this.moveOn();
    }
  }

  /** Goes to wherever the journal says that things stand. */
  private async moveOn(): Promise<void> {
    if (this.riding) return;
    const { underWay } = this.folder.progress;
    if (underWay?.endReason !== undefined) {
      if (this.questionsAfter(underWay.trial).length > 0) return this.enter("questions");
      await this.closeAttempt("done");
    }
    try {
      await this.folder.closeCrashed();
    } finally {
      this.scenario = undefined;
      this.enter(!this.condition ? "finished" : this.isWelcomed ? "ready" : "welcome");
    }
    if (this.condition) this.scenario = await this.folder.load(this.condition, this.trial);
  }

  private enter(phase: Phase): void {
    const { fingerprint, progress, study } = this.folder;
    const attempt = progress.open && (progress.underWay?.number ?? this.folder.nextAttempt(progress.open));
    const step = [fingerprint, progress.open?.number, attempt, phase].join("/");
    // A page that is sent its prompt again may lose what has been ticked.
    if (step === this.step) return;
    Object.assign(this, { phase, step });
    const prompt = promptFor(phase, study.plan, progress, this.condition);
    this.prompt = prompt && { id: this.step, ...prompt };
    this.audience.send({ type: "prompt", prompt: this.prompt });
    if (phase !== "riding") this.audience.send({ type: "idle" });
  }

  private async close(): Promise<void> {
    this.isOver = true;
    this.fault = undefined;
    try {
      if (this.riding) await this.closeAttempt("aborted");
    } finally {
      void this.work.then(this.end);
    }
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    this.work = this.work.then(async () => {
      if (this.isOver) return;
      await task().catch((error) => {
        this.fault = error;
      });
      this.onSettled();
    });
    return this.work;
  }
}
