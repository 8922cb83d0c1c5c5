import { attach, defineResource, type Entity } from "../../base/ecs/world.ts";
import type { RoadUserDescription } from "../../model/scenario/script.ts";
import { removeRoadUser, spawnRoadUser } from "../../sim/world/road-users.ts";
import type { World } from "../../sim/world/world.ts";
import type { Reply } from "./client.ts";
import { describeFellow } from "./fellow-types.ts";
import type { EviLink } from "./link.ts";
import { FellowType, isPlaced, type State, signalsOf, type VehicleCommand } from "./messages.ts";
import { reportParkedTwin } from "./parked-twins.ts";
import { placeFellow, reportFellow } from "./smoothing.ts";

const MAX_FELLOWS = 20_000;
/** Every live fellow is in every reply. One missing from this many has left, and we missed its unregister. */
const MAX_MISSED_REPLIES = 30;

const fellowsById = defineResource((_: World) => new Map<number, Entity>());

function removeFellow(world: World, link: EviLink, id: number): void {
  const fellow = fellowsById(world).get(id);
  if (fellow !== undefined) removeRoadUser(world, fellow);
  fellowsById(world).delete(id);
  link.descriptions.delete(id);
}

function spawnFellow(world: World, id: number, description: RoadUserDescription): Entity {
  const fellow = spawnRoadUser(world, description);
  attach(world, fellow, world.components.Fellow, { missed: 0, signals: 0, doors: 0, speed: 0 });
  fellowsById(world).set(id, fellow);
  return fellow;
}

function register(world: World, link: EviLink, { id, type, body }: NonNullable<VehicleCommand["register"]>): void {
  const description = describeFellow(id, type, body);
  if (link.descriptions.get(id)?.shape !== description.shape) removeFellow(world, link, id);
  if (link.descriptions.size < MAX_FELLOWS) link.descriptions.set(id, description);
}

/** An update of an unknown id is an arrival. Without an edge it is another rider, passed on by a relay. */
function update(world: World, link: EviLink, id: number, state: State | null, age: number): void {
  let fellow = fellowsById(world).get(id);
  if (isPlaced(state)) {
    if (fellow !== undefined) {
      reportFellow(world, fellow, state, age, link.client.options.interval);
    } else if (fellowsById(world).size < MAX_FELLOWS) {
      const guess = state.position.edgeId ? FellowType.undefined : FellowType.bicycle;
      fellow = spawnFellow(world, id, link.descriptions.get(id) ?? describeFellow(id, guess));
      placeFellow(world, fellow, state, age);
    }
  }
  if (fellow === undefined || !state) return;
  const { Fellow, Lamps } = world.components;
  Fellow.missed[fellow] = 0;
  Fellow[state.position ? "signals" : "doors"][fellow] = signalsOf(state);
  Lamps.signals[fellow] = Fellow.signals[fellow] | Fellow.doors[fellow];
}

function removeMissing(world: World, link: EviLink): void {
  const { missed } = world.components.Fellow;
  for (const [id, fellow] of fellowsById(world)) {
    if (missed[fellow]++ >= MAX_MISSED_REPLIES) removeFellow(world, link, id);
  }
}

/** Lets the fellows of one reply arrive, move and leave. */
export function applyVehicles(world: World, link: EviLink, reply: Reply): void {
  if (reply.isFirst) {
    for (const id of fellowsById(world).keys()) removeFellow(world, link, id);
    link.descriptions.clear();
  }
  const age = link.client.secondsSince(reply.askedAt);
  for (const command of reply.envelopes.flatMap(({ vehicle }) => vehicle?.commands ?? [])) {
    const report = command.register ?? command.update;
    if (command.unregister) removeFellow(world, link, command.unregister.id);
    if (!report || report.id === link.client.egoId || reportParkedTwin(world, report.id, report.state)) continue;
    if (command.register) register(world, link, command.register);
    update(world, link, report.id, report.state, age);
  }
  if (reply.envelopes.some(({ vehicle }) => vehicle)) removeMissing(world, link);
}
