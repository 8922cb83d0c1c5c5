import { type Delivery, deliveriesOf, SILENCE } from "../../analysis/delivery.ts";
import type { SimulationEvent } from "../../model/events.ts";
import { scriptOf } from "../../model/scenario/script.ts";
import type { Ride } from "./ride.ts";

export interface Tally {
  conflicts: Delivery[];
  /** Of the rider. */
  collisions: number;
}

/** Counts as a ride goes on, by the rules of the analysis. The function that it returns gives the count so far. */
export function keepTally(ride: Ride): () => Tally {
  const { name } = ride.scenario.rider;
  let events: SimulationEvent[] = [];
  let collisions = 0;
  ride.eachWorld(() => {
    [events, collisions] = [[], 0];
  });
  ride.afterTick((world) => {
    for (const event of world.events) {
      if (event.type === "conflict" || event.type === "conflict-missed") events.push(event);
      else if (event.type === "collision" && (event.subject === name || event.other === name)) collisions++;
    }
  });
  return () => {
    const { rider, builtInTraffic } = ride.world.settings;
    const silence = !rider ? SILENCE.noRider : builtInTraffic ? SILENCE.ended : SILENCE.outsideTraffic;
    const ids = scriptOf(ride).conflicts.map(({ id }) => id);
    return { conflicts: deliveriesOf(ids, events, silence), collisions };
  };
}
