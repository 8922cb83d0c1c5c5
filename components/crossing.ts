/** The kind of rule at a crossing. Which of its links gives way to which is in the network. */
export enum Rule {
  /** Nothing has to: its ways do not meet. */
  free = 0,
  priority = 1,
  stopSign = 2,
  rightBeforeLeft = 3,
  allWayStop = 4,
  zipper = 5,
  lights = 6,
}

export const crossingSchemas = {
  /** One junction of the network, as a booking office. */
  Crossing: {
    /** Its position in the network's junctions. */
    junction: "i32",
    /** A `Rule`. */
    rule: "u8",
    /** The entity of its `Light`, or -1. */
    light: "i32",
    /** The last ticket that it gave out. In each of its zones the lower ticket goes first. */
    lastTicket: "f64",
    /** How many passages hold one of its tickets. */
    booked: "u16",
  },
} as const;
