export const trafficSchemas = {
  /** A built-in vehicle under a scenario's orders, which go before its driver's own wishes. */
  Directed: {
    /** The speed to reach and hold, in m/s. NaN leaves it to the driver. */
    speed: "f64",
    /** Metres to the left of the lane's centre line to move to, also beyond the lane. NaN leaves it to the driver. */
    lateral: "f64",
    /** 1: keeps its lane and pays no heed to free movers, or to its duty to give way. */
    heedless: "u8",
    /** `Signal` flags shown in place of its own, or -1. */
    signals: "i32",
  },
} as const;
