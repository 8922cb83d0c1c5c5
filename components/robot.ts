export const WaypointStatus = { Arrived: 0, Transit: 1, Stop: 2 } as const;

export const robotSchemas = {
  /** A free mover that a program drives. Its rates are those of the last tick. */
  Robot: {
    /** Its name in services and streams. The rider's own name may differ. */
    name: "text",
    /** Where it was one tick ago, in metres and radians. */
    lastX: "f64",
    lastY: "f64",
    lastZ: "f64",
    lastRoll: "f64",
    lastPitch: "f64",
    lastYaw: "f64",
    /** Of the middle of its front, in m/s along the world's axes. */
    vx: "f64",
    vy: "f64",
    vz: "f64",
    /** Radians per second. */
    rollRate: "f64",
    pitchRate: "f64",
    yawRate: "f64",
  },
  /** What a `v_omega` actuator asks of its robot, in m/s and radians per second. */
  Twist: { v: "f64", w: "f64" },
  /** Where a `waypoint` actuator takes its robot. */
  Waypoint: {
    /** Metres. */
    x: "f64",
    y: "f64",
    tolerance: "f64",
    /** m/s. */
    speed: "f64",
    /** A `WaypointStatus`. */
    status: "u8",
  },
  /** What a `steer_force` actuator asks of its robot: radians to the left, and newtons forward and of braking. */
  SteerForce: { steer: "f64", thrust: "f64", brake: "f64" },
  /** Moved by its twist or waypoint, not by physics. */
  Commanded: {},
  /** Stays where it is, whatever its controls and actuators say. */
  Frozen: {},
  /** Left out of frames. */
  Hidden: {},
  /** A sensor or an actuator. */
  Device: {
    /** The entity that carries it. */
    robot: "u32",
    /** Ticks from one run to the next. Not always whole, so that any frequency holds on average. */
    period: "f64",
    dueTick: "f64",
    active: "u8",
  },
  /** From the middle of the robot's front, on the ground: metres forward, left and up, and radians about those axes. */
  Mount: { x: "f64", y: "f64", z: "f64", roll: "f64", pitch: "f64", yaw: "f64" },
  Sensor: {},
  Actuator: {},
  /** A robot of another node, on its way to the pose last heard of. */
  Remote: {
    /** Metres and radians. */
    x: "f64",
    y: "f64",
    z: "f64",
    heading: "f64",
    /** Seconds of simulation time: when the pose last changed, and the usual time between changes. */
    changedAt: "f64",
    meanGap: "f64",
  },
} as const;
