import { cameInTime } from "../../analysis/delivery.ts";
import { InputError } from "../../base/files/input-error.ts";
import { takingTurns } from "../../base/turns.ts";
import type { Outcome, TrialResult } from "../../links/recording/records.ts";
import type { Prompt } from "../../model/frames/messages.ts";
import { QUIT, setAsideAs } from "../../model/frames/ride-ends.ts";
import type { AnswerValue, Question } from "../../model/questions.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { checkAnswers } from "../../study/answers.ts";
import { OPERATOR_ENDED } from "../../study/attempt-result.ts";
import type { Entry } from "../../study/journal.ts";
import {
  COMMANDS,
  type Command,
  type Correction,
  type OperatorMessage,
  type Phase,
  type TrialRequest,
} from "../../study/operator-messages.ts";
import { CONSENT, type Condition, PRACTICE, questionsAfter } from "../../study/plan.ts";
import type { Trial } from "../../study/progress.ts";
import { answersOnce, riddenEntry } from "../../study/progress.ts";
import { formDue, isBreakDue, promptFor } from "../../study/prompts.ts";
import { conditionNamed } from "../../study/study.ts";
import { changeFor, correct } from "../../study/trial-changes.ts";
import type { Audience } from "../ride/audience.ts";
import type { Ride, RideEnd } from "../ride/ride.ts";
import { calibrateHandlebar, sensorsOf } from "./calibration.ts";
import { fingerprintOf, type Participant } from "./participant.ts";
import { hasBeenRidden, type TrialRide, type TrialRides } from "./trial-rides.ts";

const TOO_LATE = "That came too late and changed nothing: the session had moved on.";

/** How often an undelivered trial is ridden again. */
const MOST_REPEATS = 2;
/** Those that hold no question, and that the operator can end. */
const WAITING: Phase[] = ["welcome", "break", "ready", "declined"];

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
  private hasDeclined = false;
  private isOver = false;
  private end = (): void => {};
  private readonly takeTurn = takingTurns();

  constructor(
    readonly participant: Participant,
    private readonly audience: Audience,
    private readonly rides: TrialRides,
  ) {
    this.isWelcomed = participant.progress.attempts.length > 0 || participant.study.plan.instructions === "";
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
      start: WAITING.includes(phase),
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
      if (message.type === "note") return this.participant.add({ type: "note", text: message.text, ...message.about });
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
    return this.participant.progress.open as Trial;
  }

  private get condition(): Condition | undefined {
    return conditionNamed(this.participant.study, this.participant.progress.open?.condition);
  }

  private questionsAfter(trial: Trial): Question[] {
    const { study } = this.participant;
    return questionsAfter(study.plan, conditionNamed(study, trial.condition) as Condition);
  }

  private isCurrent(message: Exclude<OperatorMessage, { type: "note" }>): boolean {
    if (message.type === "change") return message.participant === this.participant.id;
    return (message.type === "answer" ? message.prompt : message.step) === this.step;
  }

  private async carryOut(command: Command): Promise<void> {
    this.fault = undefined;
    if (command === "pause" || command === "resume") this.riding?.pauses.set(command === "pause", "operator");
    else if (command === "calibrate") await this.calibrate();
    else if (command === "finish") void this.riding?.ride.finish(OPERATOR_ENDED);
    else if (this.phase === "ready") await this.startRide();
    else if (this.phase === "break") await this.thenMoveOn(() => this.participant.add({ type: "rested" }));
    else {
      this.isWelcomed ||= this.phase === "welcome";
      this.hasDeclined = false;
      await this.moveOn();
    }
  }

  private async calibrate(): Promise<void> {
    const text = this.riding && calibrateHandlebar(this.riding.ride);
    const attempt = this.participant.progress.underWay?.number;
    if (text) await this.participant.add({ type: "note", text, trial: this.trial.number, attempt });
    this.notice = text ?? "Nothing was changed: the steering sensor has not been heard.";
  }

  /** A ride of another trial goes on undisturbed. */
  private async change(request: TrialRequest): Promise<void> {
    const { progress, study } = this.participant;
    const trial = progress.trial(request.trial);
    if (!trial && request.action !== "correct") return;
    this.fault = undefined;
    const { entries, notice } = trial
      ? changeFor(request, trial, this.questionsAfter(trial))
      : correct(request as Correction, answersOnce(progress.once), [...study.plan.before, ...study.plan.after]);
    await this.thenMoveOn(async () => {
      for (const entry of entries) {
        if (entry.type === "closed" && trial === this.trial) await this.stopRide(entry.outcome);
        await this.participant.add(entry);
      }
      this.notice = notice;
    });
  }

  private async answer(prompt: string, given: Record<string, AnswerValue>): Promise<void> {
    const { phase, participant } = this;
    if (prompt !== this.step || !this.prompt?.button) return;
    if (WAITING.includes(phase)) return this.carryOut("start");
    const answers = checkAnswers(this.prompt.questions, given);
    if (!answers) return;
    await this.thenMoveOn(() => {
      if (phase === "before" || phase === "after") return participant.add({ type: "answered", form: phase, answers });
      if (phase !== "consent") return this.closeAttempt("done", answers);
      this.hasDeclined = answers[0].value !== participant.study.plan.labels.agree;
      return participant.add({
        type: "answered",
        form: phase,
        answers: [{ question: CONSENT, value: !this.hasDeclined }],
      });
    });
  }

  private async startRide(): Promise<void> {
    const { trial, participant } = this;
    // A full disk may have kept the last attempt from being closed.
    await participant.closeCrashed();
    const condition = this.condition as Condition;
    this.scenario ??= await participant.load(condition, trial);
    const whileRiding = (ride: Ride, task: () => Promise<void>): void =>
      void this.inTurn(async () => (this.riding?.ride === ride ? task() : undefined));
    this.riding = await this.rides.start(this.scenario, condition, trial, {
      log: (entry) => void this.inTurn(() => participant.add(entry)),
      startOver: (ride) => whileRiding(ride, () => this.startOver()),
    });
    const { riding } = this;
    this.enter("riding");
    void riding.ride.finished.then((end) => whileRiding(riding.ride, () => this.rideEnded(riding, end)));
  }

  private async startOver(): Promise<void> {
    const { trial } = this;
    await this.thenMoveOn(() => this.closeAttempt("redone"));
    if (this.trial === trial && !this.fault) await this.startRide();
  }

  private rideEnded(riding: TrialRide, { reason, error }: RideEnd): Promise<void> {
    this.riding = undefined;
    return this.thenMoveOn(async () => {
      if (error) throw error;
      // A program at the services port may ask for this.
      if (reason === QUIT) return this.closeAttempt("aborted");
      if (hasBeenRidden(riding.ride)) return this.participant.add(this.reportOf(riding, reason));
      await this.closeAttempt("aborted");
      throw new InputError(`the ride ended before anyone could ride it: ${reason}`);
    });
  }

  private reportOf(riding: TrialRide, reason: string): Entry {
    const { number: trial, attempts } = this.trial;
    const ridden = { type: "ridden", trial, reason, device: riding.device() } as const;
    const undelivered = riding
      .undelivered()
      .filter((conflict) => trial > 0 || cameInTime(conflict))
      .map(({ conflict, reason }) => ({ conflict, reason: reason ?? "" }));
    if (undelivered.length === 0) return ridden;
    const mayRepeat = trial > 0 && attempts.filter((attempt) => riddenEntry(attempt)?.repeats).length < MOST_REPEATS;
    return { ...ridden, undelivered, repeats: mayRepeat && this.participant.study.plan.onMissed === "repeat" };
  }

  private async stopRide(outcome: Outcome): Promise<void> {
    const { riding } = this;
    this.riding = undefined;
    this.fault = (await riding?.ride.finish(setAsideAs(outcome)))?.error;
  }

  private async closeAttempt(outcome: Outcome, answers: TrialResult["answers"] = []): Promise<void> {
    await this.stopRide(outcome);
    await this.participant.add({ type: "closed", trial: this.trial.number, outcome, answers });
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
    const { underWay } = this.participant.progress;
    if (underWay?.endReason !== undefined) {
      if (this.questionsAfter(underWay.trial).length > 0) return this.enter("questions");
      await this.closeAttempt("done");
    }
    try {
      await this.participant.closeCrashed();
    } finally {
      this.scenario = undefined;
      this.enter(this.phaseBetweenRides());
    }
    if (this.condition) this.scenario = await this.participant.load(this.condition, this.trial);
  }

  private phaseBetweenRides(): Phase {
    const { study, progress } = this.participant;
    const form = formDue(study.plan, progress);
    if (form) return this.hasDeclined ? "declined" : form;
    if (!this.condition) return "finished";
    if (!this.isWelcomed) return "welcome";
    return isBreakDue(study.plan, progress) ? "break" : "ready";
  }

  private enter(phase: Phase): void {
    const { opening, progress, study } = this.participant;
    const attempt = progress.open && (progress.underWay?.number ?? this.participant.nextAttempt(progress.open));
    const step = [fingerprintOf(opening), progress.open?.number, attempt, phase].join("/");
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
      void this.takeTurn(async () => this.end());
    }
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    return this.takeTurn(async () => {
      if (this.isOver) return;
      await task().catch((error) => {
        this.fault = error;
      });
      this.onSettled();
    });
  }
}
