import { messageOf } from "../../base/files/input-error.ts";
import { takingTurns } from "../../base/turns.ts";
import type { RideChoice, ViewMessage } from "../../model/frames/messages.ts";
import { LOADED_AGAIN, OTHER_RIDE_CHOSEN, RIDER_LEFT, STARTED_OVER } from "../../model/frames/ride-ends.ts";
import { sceneOf } from "../../model/frames/scene.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { nameOfEquipment } from "../../model/vehicles/equipment.ts";
import type { Audience } from "./audience.ts";
import { type HostClock, pace } from "./pacer.ts";
import { holdUntilShown, type Overlays, presentRide, type RideRules } from "./present-ride.ts";
import type { Ride, RideEnd } from "./ride.ts";

/** What differs between the Node host and the worker host. */
export interface RideMaker {
  load(choice: RideChoice): Promise<Scenario>;
  open(scenario: Scenario, choice: RideChoice, rideNumber: number): Promise<Ride>;
  /** A ride has ended by itself, not because the host replaced it. */
  ended?(end: RideEnd): void;
}

interface Opening {
  skipsMenu: boolean;
  waitsForView: boolean;
  /** What the loading waits for. */
  after?: Promise<unknown>;
  /** With this, files that cannot be loaded are no failure: the host waits for `reload`. */
  onBrokenFiles?: (error: unknown) => void;
}

interface Showing {
  waitsForView?: boolean;
  isReloaded?: boolean;
  /** Those of the ride that this one starts over. */
  overlays?: Overlays;
}

function fulfils({ ride, choice: made }: { ride: Ride; choice: RideChoice }, wanted: RideChoice): boolean {
  const { seed, rider, warmUp } = ride.scenario;
  return (
    made.scenario === wanted.scenario &&
    (wanted.seed ?? seed) === seed &&
    (wanted.warmUp === made.warmUp || (!wanted.warmUp && !warmUp)) &&
    (!wanted.vehicle || wanted.vehicle === nameOfEquipment(rider)) &&
    (wanted.egoName ?? rider.name) === rider.name &&
    JSON.stringify(made.evi) === JSON.stringify(wanted.evi)
  );
}

/** Runs one ride at a time, as the menu of its views chooses. */
export class MenuHost {
  private current: { ride: Ride; choice: RideChoice; presented: boolean } | undefined;
  /** The last choice, which outlives a failed start and the way back to the menu: a saved file is loaded for it. */
  private wanted: { choice: RideChoice; isStarted: boolean } | undefined;
  private ridesRun = 0;
  private closed = false;
  /** Requests take turns, so that one ride has freed its ports before the next asks for them. */
  private readonly inTurn = takingTurns();

  constructor(
    private readonly audience: Audience,
    private readonly clock: HostClock,
    private readonly maker: RideMaker,
  ) {
    audience.listen((message) => this.obey(message));
  }

  /** Loads a ride and opens its links ahead of the menu, so that faults show at once. Rejects if that fails. */
  prepare(choice: RideChoice, { skipsMenu, waitsForView, after, onBrokenFiles }: Opening): Promise<void> {
    return this.inTurn(async () => {
      this.wanted = { choice, isStarted: skipsMenu };
      await after;
      const scenario = await this.maker.load(choice).catch((error) => {
        if (!onBrokenFiles) throw error;
        this.showError(error);
        onBrokenFiles(error);
      });
      if (!scenario) return;
      await this.replace(scenario, choice);
      if (skipsMenu) this.present({ waitsForView });
      else this.audience.send({ type: "idle" });
    });
  }

  /** Loads the last choice's files again. If they are broken, a ride goes on and the views are told why. */
  reload(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.wanted || this.closed) return;
      const { choice, isStarted } = this.wanted;
      try {
        await this.replace(await this.maker.load(choice), choice);
      } catch (error) {
        // The menu must not start what the files no longer say.
        if (!this.current?.presented) await this.finishCurrent("its files are broken");
        this.showError(error);
        throw error;
      }
      if (isStarted) return this.present({ isReloaded: true });
      // This takes away an error that a page still shows.
      this.audience.send({ type: "loading", name: choice.scenario });
      this.audience.send({ type: "idle" });
    });
  }

  /** Finishes the ride, and starts no other. */
  close(reason: string): Promise<RideEnd | undefined> {
    this.closed = true;
    return this.inTurn(() => this.finishCurrent(reason));
  }

  private obey(message: ViewMessage): void {
    if (this.closed || (message.type !== "start" && message.type !== "leave")) return;
    this.inTurn(() => (message.type === "start" ? this.start(message.choice) : this.leave())).catch((error) =>
      this.showError(error),
    );
  }

  private async start(choice: RideChoice): Promise<void> {
    this.wanted = { choice, isStarted: true };
    this.audience.send({ type: "loading", name: choice.files ? "your files" : choice.scenario });
    if (this.current && !this.current.presented && fulfils(this.current, choice)) {
      this.current.choice = choice;
    } else {
      await this.finishCurrent(OTHER_RIDE_CHOSEN);
      await this.replace(await this.maker.load(choice), choice);
    }
    this.present({ waitsForView: true });
  }

  /** A ride of its own, so that no output holds a clock that runs back. */
  private async startOver(ride: Ride, overlays: Overlays): Promise<void> {
    if (this.closed || this.current?.ride !== ride || ride.isOver) return;
    const { choice } = this.current;
    const end = await this.finishCurrent(STARTED_OVER);
    if (end?.error) throw end.error;
    await this.replace(ride.scenario, choice);
    if (this.current) this.current.ride.world.focus = ride.world.focus;
    this.present({ overlays });
  }

  private async leave(): Promise<void> {
    if (this.wanted) this.wanted.isStarted = false;
    const end = await this.finishCurrent(RIDER_LEFT);
    if (end?.error) throw end.error;
    this.audience.send({ type: "idle" });
  }

  private async replace(scenario: Scenario, choice: RideChoice): Promise<void> {
    await this.finishCurrent(LOADED_AGAIN);
    const ride = await this.maker.open(scenario, choice, this.ridesRun + 1);
    this.current = { ride, choice, presented: false };
    void ride.finished.then((end) => {
      if (this.current?.ride !== ride) return;
      if (end.error) this.audience.send({ type: "error", message: messageOf(end.error), keepsScene: false });
      else this.audience.send({ type: "ended", reason: end.reason });
      this.maker.ended?.(end);
    });
  }

  private present({ waitsForView, isReloaded, overlays }: Showing): void {
    if (!this.current) return;
    const { ride, choice } = this.current;
    this.current.presented = true;
    this.ridesRun++;
    const rules: RideRules = {
      mayGoBack: () => ride.hasTicked,
      startOver: (kept) => void this.inTurn(() => this.startOver(ride, kept)).catch((error) => this.showError(error)),
    };
    presentRide(ride, { ...sceneOf(ride.scenario, choice), isReloaded }, this.audience, this.clock, rules, overlays);
    if (waitsForView) holdUntilShown(ride, this.audience);
    void pace(ride, this.clock);
  }

  private showError(error: unknown): void {
    this.audience.send({ type: "error", message: messageOf(error), keepsScene: Boolean(this.current?.presented) });
  }

  private async finishCurrent(reason: string): Promise<RideEnd | undefined> {
    const ride = this.current?.ride;
    this.current = undefined;
    return ride?.finish(reason);
  }
}
