import type { RideChoice, ViewMessage } from "../frames/messages.ts";
import { sceneOf } from "../frames/scene.ts";
import { messageOf } from "../input/input-error.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Audience } from "./audience.ts";
import { type HostClock, pace } from "./pacer.ts";
import { holdUntilShown, presentRide } from "./present-ride.ts";
import type { Ride, RideEnd } from "./ride.ts";

/** What differs between the Node host and the worker host. */
export interface RideMaker {
  load(choice: RideChoice): Promise<Scenario>;
  open(scenario: Scenario, choice: RideChoice, rideNumber: number): Promise<Ride>;
  /** A ride has ended by itself, not because the host replaced it. */
  ended?(end: RideEnd): void;
}

function fulfils({ ride, choice: made }: { ride: Ride; choice: RideChoice }, wanted: RideChoice): boolean {
  const { seed, rider } = ride.scenario;
  return (
    made.scenario === wanted.scenario &&
    (wanted.seed ?? seed) === seed &&
    (wanted.vehicle ?? rider.vehicle) === rider.vehicle &&
    (wanted.egoName ?? rider.name) === rider.name &&
    JSON.stringify(made.evi) === JSON.stringify(wanted.evi)
  );
}

/** Runs one ride at a time, as the menu of its views chooses. */
export class MenuHost {
  private current: { ride: Ride; choice: RideChoice; presented: boolean } | undefined;
  private ridesRun = 0;
  private closed = false;
  /** Requests take turns, so that one ride has freed its ports before the next asks for them. */
  private work: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly audience: Audience,
    private readonly clock: HostClock,
    private readonly maker: RideMaker,
  ) {
    audience.listen((message) => this.obey(message));
  }

  /** Loads a ride and opens its links ahead of the menu, so that faults show at once. Rejects if that fails. */
  prepare(choice: RideChoice): Promise<void> {
    return this.inTurn(async () => this.replace(await this.maker.load(choice), choice));
  }

  /** Starts the prepared ride without the menu. */
  skipMenu(waitForView: boolean): Promise<void> {
    return this.inTurn(async () => this.present(waitForView));
  }

  /** Loads the present ride's files again. If they are broken, the ride goes on and the views are told why. */
  reload(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.current) return;
      const { choice, presented } = this.current;
      try {
        await this.replace(await this.maker.load(choice), choice);
        if (presented) this.present(false);
      } catch (error) {
        this.audience.send({ type: "error", message: messageOf(error), keepsScene: Boolean(this.current?.presented) });
        throw error;
      }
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
      this.audience.send({ type: "error", message: messageOf(error), keepsScene: false }),
    );
  }

  private async start(choice: RideChoice): Promise<void> {
    this.audience.send({ type: "loading", name: choice.files ? "your files" : choice.scenario });
    if (this.current && !this.current.presented && fulfils(this.current, choice)) {
      this.current.choice = choice;
    } else {
      await this.finishCurrent("another ride was chosen");
      await this.replace(await this.maker.load(choice), choice);
    }
    this.present(true);
  }

  private async leave(): Promise<void> {
    const end = await this.finishCurrent("the rider left");
    if (end?.error) throw end.error;
    this.audience.send({ type: "idle" });
  }

  private async replace(scenario: Scenario, choice: RideChoice): Promise<void> {
    await this.finishCurrent("the scenario was loaded again");
    const ride = await this.maker.open(scenario, choice, this.ridesRun + 1);
    this.current = { ride, choice, presented: false };
    void ride.finished.then((end) => {
      if (this.current?.ride !== ride) return;
      if (end.error) this.audience.send({ type: "error", message: messageOf(end.error), keepsScene: false });
      else this.audience.send({ type: "ended", reason: end.reason });
      this.maker.ended?.(end);
    });
  }

  private present(waitForView: boolean): void {
    if (!this.current) return;
    const { ride, choice } = this.current;
    this.current.presented = true;
    this.ridesRun++;
    presentRide(ride, sceneOf(ride.scenario, choice), this.audience, this.clock);
    if (waitForView) holdUntilShown(ride, this.audience);
    void pace(ride, this.clock);
  }

  private async finishCurrent(reason: string): Promise<RideEnd | undefined> {
    const ride = this.current?.ride;
    this.current = undefined;
    return ride?.finish(reason);
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.work.then(task);
    this.work = result.catch(() => {});
    return result;
  }
}
