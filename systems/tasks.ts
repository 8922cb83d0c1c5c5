import { IDLE } from "../src/base/ecs/system.ts";
import { defineResource } from "../src/base/ecs/world.ts";
import { lerp } from "../src/base/geometry/scalar.ts";
import { randomStream } from "../src/base/random.ts";
import { toTicks } from "../src/base/time.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { defineSystem, emit, type World } from "../src/sim/world/world.ts";

const running = defineResource(({ scenario }: World) =>
  scriptOf({ scenario }).tasks.map(({ id, every: [least, most] }) => {
    const random = randomStream(scenario.seed, `task ${id}`);
    const interval = (): number => toTicks(lerp(least, most, random()));
    return { id, interval, count: 0, dueTick: toTicks(scenario.begin) + interval() };
  }),
);

/** Says when each task's next prompt is due. */
export const tasks = defineSystem(
  "tasks",
  (world) => {
    for (const task of running(world)) {
      if (toTicks(world.time) < task.dueTick) continue;
      emit(world, { type: "prompt", subject: task.id, text: `${task.id}.${task.count++}` });
      task.dueTick += task.interval();
    }
  },
  { period: (world) => (world.settings.rider && scriptOf(world).tasks.length > 0 ? 1 : IDLE) },
);
