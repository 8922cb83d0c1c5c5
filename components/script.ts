export enum Phase {
  /** The actor times itself by the rider. */
  timing = 0,
  /** It no longer does. */
  committed = 1,
  /** They have met, and the actor holds its course until it is well past. */
  clearing = 2,
  over = 3,
}

export const scriptSchemas = {
  /** Stands where the scenario put it for the whole run, with a pose and on no lane. It is no part of the traffic. */
  Parked: {},
  /** How far one of the script's conflicts has come. */
  Staging: {
    /** Its position in the script's conflicts. */
    conflict: "i32",
    /** A `Phase`. */
    phase: "u8",
    /** Once committed: seconds of simulation time at which the actor is to be at its aim. */
    dueAt: "f64",
    /** The last orders to the actor: m/s, and metres to the left of its lane. */
    speed: "f64",
    lateral: "f64",
    /** Seconds for which the actor has been slower than ordered. */
    heldUpFor: "f64",
  },
} as const;
