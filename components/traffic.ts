/** What a built-in vehicle is doing. */
export enum Activity {
  /** The entity is no built-in vehicle. */
  none = 0,
  driving = 1,
  /** It stands at one of its stops. */
  dwelling = 2,
}

/** Why a vehicle keeps its acceleration without deciding anew. Most do at any time, and the systems skip them. */
export enum Rest {
  none = 0,
  /** Until the vehicle ahead moves. */
  inQueue = 1,
  /** Until its light opens. */
  atLight = 2,
  /** It drives steadily and far from any limit: until its next turn to look around. */
  steady = 3,
}

/** How a vehicle is steering into a parking place or out of it. */
export enum Manoeuvre {
  none = 0,
  forwardIn = 1,
  backIn = 2,
  out = 3,
}

/** How far an overtaking within or beside the lane has come. */
export enum Pass {
  none = 0,
  /** It will be back in its lane before the lane ends. */
  underWay = 1,
  /** It could not finish as planned and is too far on to fall back. */
  overdue = 2,
  /** It rides along the edge of its lane, past those who queue. */
  filtering = 3,
  /** It nears a bike box at red; and it has a place of its own in the box, or is on its way back from there. */
  toBox = 4,
  inBox = 5,
}

/** The ways in which a driver may differ from the usual one. */
export const Trait = {
  /** Keeps a line of their own in the lane. */
  ownLine: 1,
  /** Aims at exactly their own clearance when passing. */
  ownClearance: 2,
  /** Shares the lane as under SUMO's `lateral-resolution`: passes within it whatever is slower, and filters if narrow. */
  sublanes: 4,
  dawdles: 8,
  /** Follows by the Intelligent Driver Model. */
  idm: 16,
} as const;

/** What a driver takes care of, beside keeping clear of other vehicles. */
export const Heed = {
  /** Brakes and steers for free movers, for walkers on the road, and for those who ask to be let in. */
  others: 1,
  /** Changes lanes by choice, and overtakes. */
  slowerTraffic: 2,
  /** Never drifts close to a free mover beside it. */
  elbowRoom: 4,
  /** Slows on a minor road until it can see into the major one. */
  sightLines: 8,
  /** Is back in its lane before it enters a junction. */
  laneAtJunctions: 16,
  /** Stops at red lights and stop signs. */
  signals: 32,
  /** Counts the rider among the `others`. */
  rider: 64,
  all: 127,
} as const;

export const Ordered = {
  speed: 1,
  line: 2,
  lamps: 4,
  /** Not even sideways does it move. */
  standstill: 8,
  hold: 16,
  pace: 32,
} as const;

export enum Rank {
  ordinary = 0,
  /** It has to get off a reserved road. */
  clearing = 1,
  staged = 2,
}

/** How a vehicle gets to the line that it is told. */
export enum Steer {
  /** As a driver would. */
  eased = 0,
  /** By the next step: whoever gives the order keeps it smooth. */
  exact = 1,
  /** The same, with the tail drawn in line, so that its whole side keeps one distance. */
  parallel = 2,
}

// "Offsets" are metres from the lane's centre line, away from the kerb. Distances named "…At" are odometer readings.
export const trafficSchemas = {
  /** What does not change about a built-in vehicle, from its vType. */
  Driver: {
    /** Metres. */
    minGap: "f32",
    /** m/s². */
    accel: "f32",
    decel: "f32",
    emergencyDecel: "f32",
    /** Seconds of headway. */
    tau: "f32",
    /** m/s, on any road. */
    topSpeed: "f64",
    /** Times the limit. */
    speedFactor: "f64",
    /** A `VehicleClass` bit. */
    vehicleClass: "i32",
    /** A `Size`. */
    size: "u8",
    cyclist: "u8",
  },
  /** What sets a driver apart from others of their type. It does not change either. */
  Manner: {
    /** `Trait` flags. */
    traits: "u8",
    /** Metres beside a cyclist: what they want, and what must be left of it once they have pulled out. */
    clearance: "f64",
    leastClearance: "f64",
    /** Metres that they make do with in order to pass within the lane, or infinity. */
    squeeze: "f32",
    /** Seconds by which they want to be out of the way before one with priority is due. */
    acceptedGap: "f64",
    /** The most across the road, in m/s. */
    lateralSpeed: "f32",
    /** Their line: a place from -1 at the lane's outer edge to 1 at its inner one, and metres inward from there. */
    side: "f32",
    line: "f32",
    /** Metres by which they stray to either side of it. */
    wander: "f32",
    /** The most m/s by which dawdling leaves them short of their desired speed. */
    shortfall: "f32",
    /** The exponent of the Intelligent Driver Model. */
    idmDelta: "f32",
    /** A random number of their own, from 0 to 1. */
    whim: "f32",
  },
  /** How a driver treats others. It follows from the vehicle's `Orders`. */
  Policy: {
    /** It gives way to nobody of a lower rank, and they give way to it. A `Rank`. */
    rank: "u8",
    /** `Heed` flags. */
    heeds: "u8",
    /** `Ordered` flags: what its `Orders` decide in the driver's place. */
    ordered: "u8",
    /** 1 if it may skip decisions while nothing changes. */
    mayRest: "u8",
    /** 1 if a lasting standstill is a jam, to be ended by a detour or its removal. */
    mayJam: "u8",
  },
  /** Motion along the path, as of the latest traffic step. */
  Drive: {
    /** An `Activity`. */
    activity: "u8",
    /** A `Rest`. */
    rest: "u8",
    /** The `Track` of the front, and metres along it. */
    track: "i32",
    position: "f64",
    /** Metres driven. */
    odometer: "f64",
    /** Before this it neither leaves its track or a junction, nor arrives. */
    settleAt: "f64",
    /** m/s. */
    speed: "f64",
    /** m/s², from the latest step to the next. */
    acceleration: "f64",
    /** The acceleration to which it eases while it rests. */
    aim: "f64",
    /** The speed that it likes on this track, in m/s. */
    desiredSpeed: "f64",
    /** The entities next ahead and behind on the same lane, or -1. Both are -1 on a link. */
    ahead: "i32",
    behind: "i32",
    /** The entity that limits its acceleration, or -1. */
    heldBy: "i32",
  },
  /** The part of its route that it has announced, as a chain of passages. */
  Way: {
    /** The position in its route of the edge that it is on or has just left. */
    leg: "i32",
    /** Passages or -1: the oldest that the tail still touches, the next that the front has not left, and the newest. */
    first: "i32",
    next: "i32",
    last: "i32",
    /** The first passage that is not granted in full, or -1. */
    gate: "i32",
    /** The furthest lane announced, its leg, and where it ends. */
    lastLane: "i32",
    lastLeg: "i32",
    horizonAt: "f64",
    /** 1 if the way ends on that lane for now: at a stop, at its destination, or for want of a lane change. */
    closed: "u8",
    /** Where it must stand still, and where it arrives. Infinity until announced. */
    haltAt: "f64",
    arriveAt: "f64",
    /** Up to where it has its turn on lanes that are drawn over others. */
    clearedTo: "f64",
    /** m/s, or infinity for any. */
    arrivalSpeed: "f32",
  },
  /** How its latest request for a booking went. */
  Request: {
    /** A `Refusal`, and the link that it concerns. */
    refusal: "u8",
    link: "i32",
    /** The entity that it waits for, or -1. */
    foe: "i32",
    /** Seconds that it has stood at its gate other than at its first red light. */
    waited: "f32",
    /** The entity that it waited for when its light was last open, and the lane that then had no room, or -1. */
    lastFoe: "i32",
    fullLane: "i32",
    /** 1 if it may enter the junction although there is no room behind it, to get a gridlock moving. */
    squeezes: "u8",
  },
  /** Motion across the lane. */
  Sideways: {
    /** The offsets of the front and of the rear axle, and their rates until the next step in m/s. */
    offset: "f64",
    tail: "f64",
    rate: "f64",
    tailRate: "f64",
    /** The offset that it heads for. */
    target: "f64",
    /** 0 if it rests at its usual offset, and so needs no attention. */
    busy: "u8",
    /** 1 if others may be alongside it on its own lane: it passes, parks or is steered by orders. */
    aside: "u8",
    /** A `Pass`, and the position on the lane where it will be over. */
    pass: "u8",
    passEnd: "f32",
    /** 1 while it parks or pulls in to do so. */
    parking: "u8",
    /** A `Manoeuvre`. One who backs in keeps their place on the lane, and the body is `overrun` metres ahead of it, with a rate in m/s. */
    manoeuvre: "u8",
    overrun: "f32",
    overrunRate: "f32",
    /** The lane that it must get into and asks room on, or -1. */
    wish: "i32",
    /** Seconds of simulation time before which it changes lanes only if it must. */
    calmUntil: "f64",
    /** One who cuts in ahead of a standing vehicle moves over only from here on, with its tail past that one. */
    moveOverAt: "f64",
  },
  /** What its route asks of it on one lane, worked out once. Positions are metres along that lane. */
  LaneNeed: {
    /** The lane that this is about, or -1. */
    lane: "i32",
    /** Lanes to cross, away from the kerb, and the position by which it must have. */
    across: "i8",
    changeBy: "f32",
    /** Metres of queue on the lanes that it needs, up to there, as it found them on coming onto its lane. */
    queue: "f32",
    /** Up to where it may go to the inner or the outer lane by choice. */
    innerUntil: "f32",
    outerUntil: "f32",
  },
  /** The numbers of its trip. Its route and stops, which are lists, are in `Traffic.itineraries`. */
  Trip: {
    /** Seconds of simulation time: when it entered the road, and while it dwells, when it may leave. */
    depart: "f64",
    leaveAt: "f64",
    /** Where and how fast it entered: a lane, metres in that lane's stated length, and m/s. */
    departLane: "i32",
    departPos: "f64",
    departSpeed: "f64",
    /** Metres along the last edge. */
    arrivalPos: "f64",
  },
  /** For the trip's summary. Seconds. */
  TripLog: {
    /** Since it last moved, outside its stops. */
    standing: "f64",
    waitingTime: "f64",
    waitingCount: "u32",
    stopTime: "f64",
    timeLoss: "f64",
  },
  /** What a built-in vehicle or a `PathFollower` is told, which goes before its driver's own wishes. */
  Orders: {
    /** The speed to reach and hold, in m/s. NaN leaves it to the driver. */
    speed: "f64",
    /** Before `speed`: the speed to change to at exactly `rate` m/s², or NaN. */
    toSpeed: "f64",
    rate: "f64",
    /** In m/s: the speed that the driver is to like in place of their own, or NaN. */
    pace: "f64",
    /** The odometer reading at which it is to wait, or infinity. */
    holdAt: "f64",
    /** 1: it stands whatever `speed` says, because a trigger stopped it, or because it has been in a collision. */
    stopped: "u8",
    crashed: "u8",
    /** Metres to the left of the lane's centre line to move to, also beyond the lane. NaN leaves it to the driver. */
    lateral: "f64",
    /** A `Steer`. */
    steer: "u8",
    /** Metres to the left, on top of whichever line it has. It is followed exactly. */
    swerve: "f64",
    /** Its `Policy.rank`, and the `Heed` flags that it is to do without. */
    rank: "u8",
    ignores: "u8",
    /** `Signal` flags shown in place of its own, or -1. */
    signals: "i32",
  },
} as const;
