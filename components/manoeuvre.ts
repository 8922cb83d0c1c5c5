export const manoeuvreSchemas = {
  /** A sideways move that an action has ordered, while it lasts. */
  Swerve: {
    /** The `Orders.swerve` before and after it, in metres to the left. */
    from: "f64",
    to: "f64",
    /** Seconds of simulation time at which it begins, and how many it takes. */
    start: "f64",
    seconds: "f64",
  },
} as const;
