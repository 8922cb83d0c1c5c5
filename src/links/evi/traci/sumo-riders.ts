import { laneFinder } from "../../../model/network/lane-finder.ts";
import type { Network } from "../../../model/network/network.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import { FellowType, type Position } from "../messages.ts";
import type { Identity, Rider } from "../server/traffic.ts";
import { addVehicle, get, idsIn, moveToXY, removeVehicle, set, Variable } from "./commands.ts";
import { type Traci, typed } from "./wire.ts";

/** Bits of moveToXY's keepRoute. The next one, which ignores permissions, crashes SUMO 1.15. */
const ON_ROUTE = 1;
const ANYWHERE = 2;
const RIDER_CLASSES = ["bicycle", "passenger"] as const;
/** Metres from a lane's centre line. */
const LANE_RANGE = 2;
/** SUMO applies none of its limits to the speed that it is told. */
const UNCHECKED_SPEED = 0;

export interface EgoSetup {
  type: string;
  route: string;
  keepRoute?: number;
}

/** Keeps the riders in SUMO as vehicles that it does not drive itself. */
export class SumoRiders {
  /** The name in SUMO of each rider that is there. */
  private readonly names = new Map<Identity, string>();
  /** Also those that have left, which SUMO may list for one more step. */
  private readonly usedNames = new Set<string>();
  private hasType = false;
  private hasRoute = false;

  constructor(
    private readonly traci: Traci,
    private readonly network: Network,
    private readonly setup: EgoSetup,
  ) {}

  async begin(): Promise<void> {
    const [types, routes] = await this.traci([get("vehicleType", Variable.ids), get("route", Variable.ids)]);
    this.hasType = idsIn(types.results[0]).includes(this.setup.type);
    this.hasRoute = idsIn(routes.results[0]).includes(this.setup.route);
  }

  isRider(name: string): boolean {
    return this.usedNames.has(name);
  }

  async place(riders: readonly Rider[]): Promise<void> {
    const present = new Set(riders.map(({ identity }) => identity));
    for (const identity of this.names.keys()) if (!present.has(identity)) await this.remove(identity);
    for (const rider of riders) {
      const name = this.names.get(rider.identity) ?? (await this.add(rider.identity));
      if (name !== undefined) await this.move(name, rider);
    }
  }

  /** Without a route of its own, a rider cannot be kept on one. */
  private get keepRoute(): number {
    const { keepRoute = ANYWHERE } = this.setup;
    return keepRoute & ON_ROUTE && !this.hasRoute ? ANYWHERE : keepRoute;
  }

  private async move(name: string, { identity, state }: Rider): Promise<void> {
    await this.suitLane(name, state.position);
    const [moved] = await this.traci([
      moveToXY(name, state.position, this.keepRoute),
      set("vehicle", Variable.speed, name, typed.double(state.speed)),
    ]);
    // Too far from any road, or lost by SUMO. Left there, SUMO would drive it on; it is added again next time.
    if (moved.error) await this.remove(identity);
  }

  /** SUMO puts a vehicle only on lanes that its class may use, and drivers would not see a rider on any other. */
  private async suitLane(name: string, { x, y }: Position): Promise<void> {
    const [hit] = laneFinder(this.network).near(x, y, LANE_RANGE);
    const lane = this.network.lanes[hit?.lane];
    if (!lane || this.keepRoute !== ANYWHERE || this.network.edges[lane.edge].kind !== "road") return;
    const allowed = RIDER_CLASSES.filter((vehicleClass) => permits(lane.allow, VehicleClass[vehicleClass]));
    if (allowed.length === 1) await this.traci([set("vehicle", Variable.vehicleClass, name, typed.text(allowed[0]))]);
  }

  private async add(identity: Identity): Promise<string | undefined> {
    const route = this.hasRoute ? this.setup.route : "";
    const standIn = identity.type === FellowType.bicycle ? "DEFAULT_BIKETYPE" : "DEFAULT_VEHTYPE";
    const type = this.hasType ? this.setup.type : standIn;
    // The first name may be that of a vehicle in the files.
    for (const name of [identity.name, `${identity.name}-rider`]) {
      const [added] = await this.traci([addVehicle(name, route, type)]);
      if (added.error) continue;
      await this.traci([set("vehicle", Variable.speedMode, name, typed.int(UNCHECKED_SPEED))]);
      this.names.set(identity, name);
      this.usedNames.add(name);
      return name;
    }
    return undefined;
  }

  private async remove(identity: Identity): Promise<void> {
    const name = this.names.get(identity);
    this.names.delete(identity);
    if (name !== undefined) await this.traci([removeVehicle(name)]);
  }
}
