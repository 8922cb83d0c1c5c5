/** Metres, seconds and radians. x is east, y north, z up; the heading is counter-clockwise from east. */
export interface RoadUserState {
    /** Its id in outputs. */
    readonly name: string;
    /** Such as `car`, `bus`, `bicycle` or `pedestrian`. */
    readonly shape: string;
    /** The middle of its front, on the ground. */
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly heading: number;
    readonly speed: number;
    readonly acceleration: number;
    readonly length: number;
    readonly width: number;
    readonly height: number;
    /** The id of its lane, for those that keep to one. */
    readonly lane: string | undefined;
}
export interface EventState {
    /** Such as `collision`, `trigger`, `mark` or `end`. */
    readonly type: string;
    readonly time: number;
    readonly subject?: string;
    readonly other?: string;
    readonly text?: string;
    readonly value?: number;
    /** Where it happened, if anywhere. */
    readonly x?: number;
    readonly y?: number;
}
/** A call of a service. One that is asynchronous stays `PENDING` until a later step. */
export interface Call {
    readonly status: "PENDING" | "SUCCESS" | "FAILED" | "PREEMPTED";
    readonly value: unknown;
    cancel(): void;
}
/** A running simulation. What it returns are copies. */
export interface SimulationState {
    /** Seconds of simulation time. */
    readonly time: number;
    rider(): RoadUserState | undefined;
    /** By its own name or its robot's. */
    roadUser(name: string): RoadUserState | undefined;
    roadUsers(): RoadUserState[];
    /** SUMO's state string of each light, by its id. */
    lights(): Record<string, string>;
    /** Those of the present tick. */
    events(): EventState[];
    /** Calls a service at once, as a client of the services port would. Throws if it fails. */
    call(component: string, service: string, ...args: unknown[]): Call;
    /** Gives an actuator a command, as its stream would. Throws if it cannot take it. */
    publish(actuator: string, command: Record<string, unknown>): void;
}
export interface PartContext {
    readonly simulation: SimulationState;
    /** As the scenario gives them. */
    readonly properties: Readonly<Record<string, unknown>>;
    /** Seeded, and uniform in [0, 1). */
    random(): number;
}
export interface SensorContext extends PartContext {
    readonly robot: RoadUserState;
    /** Of the sensor, as a `pose` sensor there would give it. */
    readonly pose: {
        x: number;
        y: number;
        z: number;
        yaw: number;
        pitch: number;
        roll: number;
    };
}
export interface PluginSystem {
    name: string;
    /** The system that it follows in each tick. Default `sensors`, when everything has moved. */
    after?: string;
    /** Seconds between two runs. Default: every tick. */
    period?: number;
    run(simulation: SimulationState, dt: number): void;
}
/** What a plugin file exports as its default. Sensors, modifiers and overlays are listed by their type names. */
export interface Plugin {
    systems?: PluginSystem[];
    sensors?: Record<string, (context: SensorContext) => Record<string, unknown>>;
    modifiers?: Record<string, (data: Record<string, unknown>, context: PartContext) => Record<string, unknown>>;
    /** Each new service returns the name and the arguments of the wrapped component's service to call. */
    overlays?: Record<string, Record<string, (...args: never[]) => [service: string, ...args: unknown[]]>>;
}
