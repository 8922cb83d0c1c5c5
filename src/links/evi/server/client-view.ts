import { numericId } from "../ids.ts";
import type { Draft, VehicleCommand } from "../messages.ts";
import type { Identity, Rider, Sighting } from "./traffic.ts";

/** The `count` fellows that are nearest to any of the riders. */
export function nearestFellows(fellows: Sighting[], riders: readonly Rider[], count: number): Sighting[] {
  if (fellows.length <= count) return fellows;
  const distanceOf = ({ state: { position } }: Sighting): number =>
    Math.min(...riders.map(({ state }) => Math.hypot(state.position.x - position.x, state.position.y - position.y)));
  return fellows
    .map((fellow) => ({ fellow, distance: riders.length > 0 ? distanceOf(fellow) : 0 }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count)
    .map(({ fellow }) => fellow);
}

/** What one client has been told. The VCE's client cannot take an id twice, so whoever comes back gets a new one. */
export class ClientView {
  private shown = new Map<Identity, number>();
  private readonly usedIds = new Set<number>();
  private aliases = 0;

  /** Keeps an id, such as the client's own, from being given to a fellow. */
  reserve(id: number): void {
    this.usedIds.add(id);
  }

  /** The commands that bring the client up to date: registers, then unregisters, then updates. */
  show(fellows: readonly Sighting[]): Draft<VehicleCommand>[] {
    const before = this.shown;
    const registers: Draft<VehicleCommand>[] = [];
    const updates: Draft<VehicleCommand>[] = [];
    this.shown = new Map();
    for (const { identity, state } of fellows) {
      const id = before.get(identity) ?? this.freshId(identity);
      if (before.delete(identity)) updates.push({ update: { id, state } });
      else registers.push({ register: { id, state, type: identity.type, body: identity.body } });
      this.shown.set(identity, id);
    }
    return [...registers, ...[...before.values()].map((id) => ({ unregister: { id } })), ...updates];
  }

  private freshId(identity: Identity): number {
    let { id } = identity;
    while (this.usedIds.has(id)) id = numericId(`${identity.name} again ${this.aliases++}`);
    this.usedIds.add(id);
    return id;
  }
}
