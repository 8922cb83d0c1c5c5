import FlatQueue from "flatqueue";
import { defineResource } from "../../base/ecs/world.ts";
import { toTicks } from "../../base/time.ts";
import { type Action, scriptOf, type Trigger } from "../../model/scenario/script.ts";
import { emit, type World } from "../world/world.ts";
import { runAction } from "./actions.ts";

export const triggerState = defineResource((world: World) => ({
  /** Those whose condition has not held yet, in the order of the file. */
  waiting: new Set<Trigger>(scriptOf(world).triggers),
  /** What a delay holds back. */
  delayed: new FlatQueue<Trigger | Action>(),
  delayedCount: 0,
  /** The ids of the triggers that have fired and of the conflicts that have taken place. */
  happened: new Set<string>(),
  /** The kinds of event that there have been. */
  events: new Set<string>(),
}));

/** The fraction keeps what is due in the same tick in the order in which it was put off. */
function putOff(world: World, item: Trigger | Action, seconds: number): void {
  const state = triggerState(world);
  state.delayed.push(item, world.tick + toTicks(seconds) + state.delayedCount++ / 2 ** 20);
}

function fire(world: World, trigger: Trigger): void {
  const { waiting, happened } = triggerState(world);
  waiting.delete(trigger);
  happened.add(trigger.id);
  emit(world, { type: "trigger", subject: trigger.id });
  for (const action of trigger.actions) {
    const wait = action.kind === "spawn" ? Math.max(action.delay, action.who.depart - world.time) : 0;
    if (toTicks(wait) > 0) putOff(world, action, wait);
    else runAction(world, action);
  }
}

/** For a trigger whose condition holds. */
export function setOff(world: World, trigger: Trigger): void {
  triggerState(world).waiting.delete(trigger);
  if (toTicks(trigger.delay) > 0) putOff(world, trigger, trigger.delay);
  else fire(world, trigger);
}

export function runDelayed(world: World): void {
  const { delayed } = triggerState(world);
  while ((delayed.peekValue() ?? Number.POSITIVE_INFINITY) < world.tick + 1) {
    const item = delayed.pop() as Trigger | Action;
    if ("when" in item) fire(world, item);
    else runAction(world, item);
  }
}

/** Fires it now, whatever its condition and delay, also a second time. False if there is no such trigger. */
export function fireTrigger(world: World, id: string): boolean {
  const trigger = scriptOf(world).triggers.find((candidate) => candidate.id === id);
  if (trigger) fire(world, trigger);
  return trigger !== undefined;
}
