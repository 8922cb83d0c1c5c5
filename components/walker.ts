export const walkerSchemas = {
  /** A built-in pedestrian, as of their latest decision. Their `Pose` runs on from it until the next. */
  Walker: {
    /** The middle of the body, in metres. */
    x: "f64",
    y: "f64",
    /** In m/s. */
    velocityX: "f64",
    velocityY: "f64",
    /** The velocity that they would have if nobody were in their way, in m/s. */
    wishX: "f64",
    wishY: "f64",
    /** Radians, counter-clockwise from east, and radians per second. */
    heading: "f64",
    turnRate: "f64",
    /** Metres: the circle around the body. */
    radius: "f64",
    /** Where they like to walk: 0 in the middle of the way, 1 at its side. */
    side: "f64",
    /** Seconds for which others have held them up. It runs down again once they move. */
    blocked: "f64",
    /** Seconds for which they have waited to cross. */
    waited: "f64",
    /** How many decisions they may skip, because nothing can come up. */
    coasting: "u8",
    /** While they coast: the change of their lane position, per second. */
    positionRate: "f64",
  },
  /** How far a walker has come. Their routed stages, which are lists, are in the resource `journeys`. */
  Journey: {
    /** Positions in their stages, and in that stage's legs. */
    stage: "i32",
    leg: "i32",
    /** Seconds of simulation time. */
    stageStart: "f64",
  },
  /** A walker who shares the road with vehicles outside a marked crossing. Traffic gives way to them. */
  OnCarriageway: {},
} as const;
