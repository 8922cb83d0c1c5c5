import { setImmediate as settle } from "node:timers/promises";
import { expect, it } from "vitest";
import { decodeEnvelope, encodeEnvelope } from "../../../src/links/evi/codec.ts";
import { EviHub, MAX_CLIENTS, MAX_WAITING_REQUESTS } from "../../../src/links/evi/server/hub.ts";
import { EXPIRY_MS } from "../../../src/links/evi/server/riders.ts";
import { at, commandsIn, EGO, register, unregister, update, vehicleFrame } from "./support.ts";

/** A hub on a hand-fed clock, whose one car is as many metres east as there have been steps. */
function serving(maxFellows = 100) {
  const car = { name: "car", id: 1, type: 1 };
  const parked = { identity: { name: "parked", id: 2, type: 1 }, state: at(100) };
  const snapshot = (x) => ({ fellows: [{ identity: car, state: at(x) }, parked], junctions: [], warnings: [] });
  const [steps, replies] = [[], new Map()];
  let [nowMs, timer] = [0, undefined];
  const traffic = { step: async (riders) => snapshot(steps.push(riders)) };
  const bounds = { minX: 0, minY: 0, maxX: 100, maxY: 100 };
  const repliesTo = (client) => replies.get(client) ?? [];
  const hub = new EviHub(
    traffic,
    snapshot(0),
    { egoNames: ["ego-vehicle"], bounds, stepLength: 0.1, maxFellows },
    {
      send: (client, frames) => replies.set(client, [...repliesTo(client), frames]),
      nowMs: () => nowMs,
      later(callback, ms) {
        timer = { callback, dueMs: nowMs + ms };
        return () => {
          timer = undefined;
        };
      },
    },
  );
  const pass = async (ms) => {
    nowMs += ms;
    if (timer?.dueMs <= nowMs) timer.callback();
    await settle();
  };
  const ask = async (client, ...commands) => {
    hub.receive(client, [vehicleFrame(...commands)]);
    await settle();
    return commandsIn(repliesTo(client).at(-1) ?? []);
  };
  return { hub, steps, repliesTo, pass, ask };
}

const idsOf = (commands, kind) => commands.flatMap((command) => command[kind]?.id ?? []);

it("runs in lock step with a lone client, whatever the clock says", async () => {
  const { ask, steps, pass } = serving();
  expect((await ask("a", register(EGO, at(5))))[0].register.state.position.x).toBe(0);
  for (let request = 1; request < 20; request++) {
    if (request === 10) await pass(10 * EXPIRY_MS);
    expect((await ask("a", update(EGO, at(5 + request))))[0].update.state.position.x).toBe(request);
  }
  expect(steps.map(([{ identity, state }]) => `${identity.name} ${state.position.x}`).slice(0, 2)).toEqual([
    "ego-vehicle 5",
    "ego-vehicle 6",
  ]);
});

it("answers with an empty frame, vehicles and lights, numbered from 0 and echoing the time", async () => {
  const { hub, repliesTo } = serving();
  hub.receive("a", [new Uint8Array(), encodeEnvelope({ vehicle: { time: 7, commands: [register(EGO, at(1))] } })]);
  const [[empty, ...frames]] = repliesTo("a");
  expect(empty).toHaveLength(0);
  expect(frames.map(decodeEnvelope).map(({ id, vehicle, lights }) => [id, vehicle?.time, lights?.time])).toEqual([
    [0, 7, undefined],
    [1, undefined, 7],
  ]);
});

it("shows riders to each other, even under one name, until they leave or vanish", async () => {
  const { ask, pass } = serving();
  await ask("a", register(EGO, at(5)));
  await ask("c", register(30, at(9), 1));
  const [{ register: seenByB }] = await ask("b", register(EGO, at(7)));
  expect(seenByB).toMatchObject({ type: 3, state: { position: { x: 5 } } });
  expect(seenByB.id).not.toBe(EGO);
  const [b, c] = idsOf(await ask("a", update(EGO, at(5))), "register").reverse();
  await ask("b", unregister(EGO), unregister(30));
  await pass(1000);
  expect(idsOf(await ask("a", update(EGO, at(5))), "unregister")).toEqual([b]);
  await pass(EXPIRY_MS);
  expect(idsOf(await ask("a", update(EGO, at(5))), "unregister")).toEqual([c]);
});

it("keeps real time for a rider while another client floods it", async () => {
  const { ask, pass, steps, repliesTo } = serving();
  await ask("a", register(EGO, at(5)));
  for (let ms = 10; ms <= 10_000; ms += 10) {
    await pass(10);
    await ask("flood", update(9, at(1)));
    if (ms % 100 === 0) await ask("a", update(EGO, at(5)));
  }
  expect(repliesTo("a").length).toBeGreaterThanOrEqual(100);
  expect(steps.length).toBeLessThanOrEqual(105);
});

it("does not wait for a client that has fallen silent", async () => {
  const { ask, pass, repliesTo } = serving();
  await ask("silent", register(9, at(1)));
  for (let request = 0; request < 50; request++) {
    await ask("a", update(EGO, at(5)));
    await pass(100);
  }
  expect(repliesTo("a")).toHaveLength(50);
});

it("outlives rubbish and commands out of turn, and passes on no wild position", async () => {
  const { hub, ask, steps, repliesTo } = serving();
  hub.receive("bad", [Uint8Array.of(255, 255, 255, 255, 255, 255), Uint8Array.of(0xa2, 6, 2, 0x12, 0)]);
  expect(repliesTo("bad")).toEqual([]);
  const wild = [update(8, at(Number.NaN)), update(8, at(5e6))];
  for (const command of [unregister(3), update(8, at(1)), register(8, at(2)), ...wild]) await ask("bad", command);
  expect(repliesTo("bad")).toHaveLength(5);
  expect(steps.at(-1).map(({ state }) => state.position.x)).toEqual([2]);
});

it("limits waiting requests and clients, and makes room when one has gone", async () => {
  const { hub, ask, pass, repliesTo } = serving();
  for (let count = 0; count < 100; count++) hub.receive("0", [vehicleFrame(update(1, at(1)))]);
  await pass(0);
  expect(repliesTo("0")).toHaveLength(1 + MAX_WAITING_REQUESTS);
  for (let client = 1; client < MAX_CLIENTS; client++) await ask(String(client), register(client, at(1)));
  expect(await ask("late", register(EGO, at(1)))).toEqual([]);
  await pass(EXPIRY_MS);
  expect(await ask("late", register(EGO, at(1)))).not.toEqual([]);
});

it("sends only the nearest fellows, and never an id for a second time", async () => {
  const { ask } = serving(1);
  expect(idsOf(await ask("a", register(EGO, at(99))), "register")).toEqual([2]);
  expect(idsOf(await ask("a", update(EGO, at(0))), "unregister")).toEqual([2]);
  const [{ register: again }] = await ask("a", update(EGO, at(99)));
  expect([again.state.position.x, again.id === 2]).toEqual([100, false]);
});
