export enum Phase {
  /** The actor times itself by the rider. */
  timing = 0,
  /** It no longer does. */
  committed = 1,
  /** An action has taken its speed over. */
  overridden = 2,
  /** They have met, and the actor holds its course until it is well past. */
  clearing = 3,
  over = 4,
}

export enum Stimulus {
  notYet = 0,
  /** The actor has set off, and it is given as soon as the rider can see that. */
  awaitsSight = 1,
  given = 2,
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
    /** The speed that the actor was last told, in m/s. */
    speed: "f64",
    /** Seconds for which the actor has been slower than that. */
    heldUpFor: "f64",
    /** A `Stimulus`. */
    stimulus: "u8",
  },
  /** A free mover whose front follows points. These are in the resource `followed-paths`. */
  PathFollower: {
    /** Metres along them, and to their left. */
    along: "f64",
    lateral: "f64",
    /** The speed that it likes, in m/s, and the m/s² at which it gains and loses speed. */
    speed: "f64",
    accel: "f64",
    decel: "f64",
    emergencyDecel: "f64",
  },
} as const;
