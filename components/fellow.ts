export const fellowSchemas = {
  /** A road user that an EVI reports. Its pose follows the latest report along a path, kept by `fellowPaths`. */
  Fellow: {
    /** Replies since the last that named it. */
    missed: "u16",
    /** `Signal` flags from regular updates and from door updates. */
    signals: "u16",
    doors: "u16",
    /** As last reported, in m/s. */
    speed: "f64",
  },
  /** What the EVI last said of a fellow. */
  Report: {
    /** Metres. */
    x: "f64",
    y: "f64",
    /** Radians, nose up. */
    pitch: "f32",
    /** Along the path, in m/s and m/s². Braking is never above 0. */
    speed: "f64",
    braking: "f64",
    /** Metres of path in a metre of the lane's stated length. */
    scale: "f64",
    /** Seconds since it was asked for. */
    age: "f64",
    /** How many later reports gave the same place. */
    repeats: "u8",
    /** Its place on the path: metres along it, then metres east, north and up from there. */
    along: "f64",
    offsetX: "f64",
    offsetY: "f64",
    offsetZ: "f64",
    /** Radians from the path's direction under the body to the reported heading. */
    yaw: "f64",
  },
  /** Where a fellow is shown, relative to the path of its report. */
  Smoothed: {
    /** Metres along the path. */
    along: "f64",
    /** Metres east and north that are still to be blended away. */
    errorX: "f64",
    errorY: "f64",
    /** 1 while it follows reports that themselves went backwards. */
    reversing: "u8",
  },
  /** A client of the EVI server, in the world that this server runs. */
  Guest: {},
} as const;
