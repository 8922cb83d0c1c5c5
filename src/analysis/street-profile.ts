import type { Heading } from "../model/network/streets.ts";
import { isStanding, type UserState } from "./moment.ts";
import { RunningStatistics } from "./running-statistics.ts";
import type { StreetPosition } from "./street-position.ts";

/** Metres of street over which a profile takes each mean. */
export const PROFILE_STEP = 5;

export type Profiled = "speed" | "kerbDistance" | "centreDistance";

/** How one street was ridden in one direction. */
export interface StreetProfile<Mean = number | null> {
  street: string;
  heading: Heading;
  /** By the number of the step along the street, from 0. */
  steps: Map<number, Record<Profiled, Mean>>;
}

export class StreetProfiles {
  private readonly byWay = new Map<string, StreetProfile<RunningStatistics>>();

  get all(): StreetProfile[] {
    return Array.from(this.byWay.values(), ({ street, heading, steps }) => {
      const means = Array.from(steps, ([step, { speed, kerbDistance, centreDistance }]) => {
        return [
          step,
          { speed: speed.mean, kerbDistance: kerbDistance.mean, centreDistance: centreDistance.mean },
        ] as const;
      });
      return { street, heading, steps: new Map(means) };
    });
  }

  add(rider: UserState, { street, heading, along, kerbDistance, centreDistance }: StreetPosition): void {
    const way = `${heading} ${street.id}`;
    const step = Math.floor(along / PROFILE_STEP);
    const profile = this.byWay.get(way) ?? { street: street.id, heading, steps: new Map() };
    const means = profile.steps.get(step) ?? {
      speed: new RunningStatistics(),
      kerbDistance: new RunningStatistics(),
      centreDistance: new RunningStatistics(),
    };
    this.byWay.set(way, profile);
    profile.steps.set(step, means);
    means.speed.add(Math.abs(rider.speed));
    if (isStanding(rider)) return;
    if (kerbDistance !== undefined) means.kerbDistance.add(kerbDistance);
    if (centreDistance !== undefined) means.centreDistance.add(centreDistance);
  }
}
