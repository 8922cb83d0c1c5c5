/** Bit flags of `Lamps.signals`, with the values that SUMO and the EVI use. */
export const Signal = {
  rightIndicator: 1,
  leftIndicator: 2,
  hazard: 4,
  brake: 8,
  frontLight: 16,
  fogLight: 32,
  highBeam: 64,
  reversing: 128,
  wiper: 256,
  leftDoor: 512,
  rightDoor: 1024,
  blueBeacon: 2048,
  redBeacon: 4096,
  yellowBeacon: 8192,
} as const;

/** What built-in traffic, walkers, EVI fellows, robots and riders have in common. */
export const roadUserSchemas = {
  RoadUser: {
    /** Never used twice in a run, and never 0. */
    serial: "u32",
    /** Its id in files and outputs. */
    name: "text",
    /** The id of its vType. */
    typeName: "text",
    /** Its kind, as a `Shape`. */
    shape: "u8",
    /** 0xRRGGBB. */
    colour: "u32",
  },
  /** Metres. The body lies behind the pose. */
  Body: { length: "f32", width: "f32", height: "f32" },
  /**
   * The middle of the front, on the ground, in metres. Built-in traffic has a pose only if `settings.posesWanted`:
   * then on every traffic step. With `tickPosesWanted`, also on every tick within `NEAR_RANGE` of a free mover or of a view's focus.
   */
  Pose: {
    x: "f64",
    y: "f64",
    z: "f64",
    /** Radians, counter-clockwise from east. */
    heading: "f64",
    /** Radians, nose up. */
    pitch: "f32",
  },
  /** Along the heading, in m/s and m/s². */
  Motion: { speed: "f64", acceleration: "f64" },
  /** Radians, positive to the left. Cars have no lean. */
  Steering: { steer: "f64", lean: "f64" },
  /** `Signal` flags. */
  Lamps: { signals: "u16" },
  /** What an automated vehicle shows to those outside. One whose display is dark has none. */
  Display: {
    /** 0xRRGGBB, or -1 while only the text is lit. */
    band: "i32",
    text: "text",
  },
  /** Where on the network the front is. Free movers have lane -1 unless their owner knows better. */
  LanePlace: {
    lane: "i32",
    /** Metres from the start, in the lane's stated length. */
    position: "f64",
    /** Metres to the left of the lane's centre line. */
    lateral: "f64",
  },
  /** What a person, the autopilot or a robot asks of a simulated bicycle or car. */
  Controls: {
    /** 0 to 1 of full pedal or engine power. Below 0 it backs up, from a standstill. */
    power: "f64",
    /** 0 to 1 of full braking. */
    brake: "f64",
    /** -1 (hardest right) to 1 (hardest left). */
    steer: "f64",
  },
  /** Books nothing and may be anywhere. Traffic sees it from its pose and motion. */
  FreeMover: {},
  /** The free mover that this simulation's views follow. At most one. */
  Rider: {},
  /** Removed by `despawn` at the end of this tick. */
  Leaving: {},
} as const;
