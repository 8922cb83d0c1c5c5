import { Rest } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";

/** The vehicles that decide anew in this traffic step, each once. Some may have arrived since they were listed. */
export class Awake {
  /** The first `count` of these. Both may grow while they are walked through. */
  readonly vehicles: Entity[] = [];
  count = 0;
  /** Likewise those who began this step at rest, and short of the acceleration that they aim at. */
  readonly easing: Entity[] = [];
  easingCount = 0;

  constructor(private readonly Drive: World["components"]["Drive"]) {}

  /** For one who is not listed yet. */
  add(vehicle: Entity): void {
    this.Drive.rest[vehicle] = Rest.none;
    this.vehicles[this.count++] = vehicle;
  }

  wake(vehicle: Entity): void {
    if (this.Drive.rest[vehicle] !== Rest.none) this.add(vehicle);
  }
}
