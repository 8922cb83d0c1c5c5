import { randomUUID } from "node:crypto";
import type { Prompt } from "../../../frames/messages.ts";
import type { Outcome, TrialResult } from "../../../recording/records.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import type { Command, OperatorMessage, Phase } from "../../../study/operator-messages.ts";
import { type Condition, questionsAfter } from "../../../study/plan.ts";
import type { Trial } from "../../../study/progress.ts";
import { checkAnswers, promptFor } from "../../../study/prompts.ts";
import type { Audience } from "../../audience.ts";
import { setPaused } from "../../present-ride.ts";
import { QUIT, type Ride, type RideEnd } from "../../ride.ts";
import type { Study } from "./load-study.ts";
import type { ParticipantFolder } from "./participant-folder.ts";
import type { TrialRides } from "./trial-rides.ts";

/** One participant's way through their trials. Where they stand follows from the journal alone. */
export class Session {
  phase: Phase = "ready";
  /** Changes with every move. A command or an answer that names an earlier step is ignored. */
  step = "";
  prompt: Prompt | undefined;
  /** The open trial's. */
  scenario: Scenario | undefined;
  ride: Ride | undefined;
  /** What last went wrong, until the next command. */
  fault: unknown;
  /** Called after each request has been dealt with. */
  onSettled: () => void = () => {};
  /** Resolves when the session has been told to quit and has closed its ride. */
  readonly over: Promise<void>;

  private isWelcomed: boolean;
  private isOver = false;
  private end = (): void => {};
  private work: Promise<void> = Promise.resolve();

  constructor(
    readonly study: Study,
    readonly folder: ParticipantFolder,
    private readonly audience: Audience,
    private readonly rides: TrialRides,
  ) {
    this.isWelcomed = folder.progress.attempts.length > 0 || study.plan.instructions === "";
    this.over = new Promise((resolve) => {
      this.end = resolve;
    });
    audience.listen((message) => message.type === "answer" && this.obey(message));
  }

  get commands(): Command[] {
    const redo: Command[] = this.folder.progress.previous ? ["redo"] : [];
    const byPhase: Record<Phase, Command[]> = {
      welcome: ["start"],
      ready: ["start", "abort", ...redo],
      riding: [this.ride?.paused ? "resume" : "pause", "finish", "redo", "abort"],
      questions: ["redo", "abort"],
      finished: redo,
    };
    return [...byPhase[this.phase], "quit"];
  }

  begin(): Promise<void> {
    return this.inTurn(() => this.moveOn());
  }

  obey(message: OperatorMessage): Promise<void> {
    return this.inTurn(async () => {
      if (message.type === "note") return this.folder.add({ type: "note", text: message.text });
      if (message.type === "answer") return message.prompt === this.step ? this.answer(message.answers) : undefined;
      if (message.command === "quit") return this.close();
      if (message.step === this.step && this.commands.includes(message.command)) return this.carryOut(message.command);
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
    return this.study.conditions.get(this.folder.progress.open?.condition ?? "");
  }

  private async carryOut(command: Command): Promise<void> {
    this.fault = undefined;
    const { ride } = this;
    if (ride && (command === "pause" || command === "resume")) setPaused(ride, this.audience, command === "pause");
    else if (command === "finish") void ride?.finish("the operator ended the ride");
    else if (command === "start" && this.phase === "ready") await this.startRide();
    else await this.thenMoveOn(() => this.change(command));
  }

  private async change(command: Command): Promise<void> {
    const isUnderWay = this.phase === "riding" || this.phase === "questions";
    if (command === "start") this.isWelcomed = true;
    else if (command === "abort") {
      const trial = this.trial.number;
      if (isUnderWay) await this.closeAttempt("aborted");
      await this.folder.add({ type: "skipped", trial });
    } else if (isUnderWay) await this.closeAttempt("redone");
    else await this.folder.add({ type: "reopened", trial: (this.folder.progress.previous as Trial).number });
  }

  private async answer(given: Record<string, number>): Promise<void> {
    if (!this.prompt?.button) return;
    if (this.phase !== "questions") return this.carryOut("start");
    const answers = checkAnswers(this.prompt.questions, given);
    if (answers) await this.thenMoveOn(() => this.closeAttempt("done", answers));
  }

  private async startRide(): Promise<void> {
    const { trial } = this;
    const condition = this.condition as Condition;
    this.scenario ??= await this.study.load(condition, trial.repetition);
    const ride = await this.rides.start(this.scenario, condition, trial);
    this.ride = ride;
    this.enter("riding");
    void ride.finished.then((end) => this.inTurn(async () => (this.ride === ride ? this.rideEnded(end) : undefined)));
  }

  private rideEnded({ reason, error }: RideEnd): Promise<void> {
    this.ride = undefined;
    return this.thenMoveOn(async () => {
      if (error) throw error;
      // A program at the services port may ask for this.
      if (reason === QUIT) await this.closeAttempt("aborted");
      else await this.folder.add({ type: "ridden", trial: this.trial.number, reason });
    });
  }

  private async closeAttempt(outcome: Outcome, answers: TrialResult["answers"] = []): Promise<void> {
    const { ride } = this;
    this.ride = undefined;
    this.fault = (await ride?.finish(`the trial was ${outcome}`))?.error;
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
    const attempt = this.folder.progress.open?.attempts.at(-1);
    const { condition } = this;
    if (condition && attempt?.isRidden && !attempt.outcome) {
      if (questionsAfter(this.study.plan, condition).length > 0) return this.enter("questions");
      await this.closeAttempt("done");
      return this.moveOn();
    }
    this.scenario = undefined;
    this.enter(!condition ? "finished" : this.isWelcomed ? "ready" : "welcome");
    await this.folder.closeCrashed();
    if (condition) this.scenario = await this.study.load(condition, this.trial.repetition);
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.step = randomUUID();
    const prompt = promptFor(phase, this.study.plan, this.folder.progress, this.condition);
    this.prompt = prompt && { id: this.step, ...prompt };
    this.audience.send({ type: "prompt", prompt: this.prompt });
    if (phase !== "riding") this.audience.send({ type: "idle" });
  }

  private async close(): Promise<void> {
    this.isOver = true;
    this.fault = undefined;
    try {
      if (this.ride) await this.closeAttempt("aborted");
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
