import { describe, expect, it } from "vitest";
import { loadScenario } from "../../../src/load/scenario/load.ts";
import { packScenario, unpackScenario } from "../../../src/load/scenario/packed.ts";
import type { Scenario } from "../../../src/model/scenario/scenario.ts";
import { loadTexts } from "../../support/scenarios.ts";

const FACTORS = "{ room: [0.75, 1.25], kind: [car, van, bus] }";

function file({ spacing = "100", factors = FACTORS, more = "" } = {}): string {
  return `version: 1
parameters: { apart: 50, fast: 12 }
roads: [{ id: east, points: [[0, 0], [400, 0]] }, { id: north, points: [[400, -50], [400, 600]] }]
scenery: { fill: false }
rider: { start: { road: east, distance: 100 }, finish: { road: north, distance: 500 } }
conflicts:
  - id: by
    actor: { type: $kind }
    at: { road: east, distance: 250 }
    clearance: $room
    speed: $fast
    series: { spacing: ${spacing}, factors: ${factors} }
${more}`;
}

const load = (text: string, request = {}): Promise<Scenario> => loadTexts({ "a.scenario.yaml": text }, request);
const orderOf = ({ script }: Scenario): string[] =>
  (script?.conflicts ?? []).map(({ value, entrant }) => `${entrant?.type.id} ${value}`);
const ALL = ["bus 0.75", "bus 1.25", "car 0.75", "car 1.25", "van 0.75", "van 1.25"];

describe("a series", () => {
  it("has each combination once, named in the order met and spaced along the route round a corner", async () => {
    const scenario = await load(file());
    const conflicts = scenario.script?.conflicts ?? [];
    expect(orderOf(scenario).sort()).toEqual(ALL);
    expect(conflicts.map(({ id, actor, speed }) => [id, actor, speed])).toEqual(
      [0, 1, 2, 3, 4, 5].map((place) => [`by.${place}`, `by.${place}`, 12]),
    );
    expect(conflicts[0].x).toBeCloseTo(250);
    expect(conflicts[1].x).toBeCloseTo(350);
    expect(conflicts[2].x).toBeCloseTo(400 - conflicts[0].y);
    expect(Math.abs(conflicts[2].y - 50)).toBeLessThan(3);
    expect(conflicts[5].y - conflicts[2].y).toBeCloseTo(300);
    const named = scenario.series?.[0].conflicts.map(({ factors }) => `${factors.kind} ${factors.room}`);
    expect(named).toEqual(orderOf(scenario));
  });

  it("takes the file's parameters, and lets a trigger follow one of its conflicts", async () => {
    const more = "triggers: [{ id: then, after: by.3, do: [{ mark: x }] }]";
    const { script } = await load(file({ spacing: "$apart", more }), { parameters: { apart: "20" } });
    expect(script?.conflicts[5].x).toBeCloseTo(350);
    expect(script?.triggers.at(-1)?.when).toEqual({ kind: "after", id: "by.3" });
  });

  it("draws its order from the seed", async () => {
    const [one, again, other] = await Promise.all([1, 1, 2].map(async (seed) => orderOf(await load(file(), { seed }))));
    expect(again).toEqual(one);
    expect(other).not.toEqual(one);
  });

  it("puts each combination in each place, and after each other, once over the rows of a study", async () => {
    const rows = ALL.map((_, row) => load(file(), { seed: 10 + row, seriesOrder: { seed: 4, row } }));
    const orders = (await Promise.all(rows)).map(orderOf);
    for (const place of ALL.keys()) expect(orders.map((order) => order[place]).sort()).toEqual(ALL);
    expect(new Set(orders.flatMap((order) => order.slice(1).map((next, at) => order[at] + next))).size).toBe(30);
  });

  it("keeps its order when it is packed", async () => {
    const scenario = await load(file(), { seriesOrder: { seed: 4, row: 3 } });
    expect(orderOf(await loadScenario(unpackScenario(await packScenario(scenario))))).toEqual(orderOf(scenario));
  });

  it("warns of a factor that changes nothing", async () => {
    const { warnings } = await load(file({ factors: "{ room: [1], kind: [car], again: [1, 2] }" }));
    expect(warnings).toEqual(['The factor "again" only repeats the conflict "by", in which no value is $again']);
  });

  it.each([
    [{ spacing: "160" }, /^[^\n]*series: "by.4" would lie 4\d m beyond the rider's finish[^\n]*$/],
    [{ factors: "{ room: [1, 11], kind: [car, van] }" }, /^[^\n]*clearance: must be at most 10, not 11$/],
    [{ factors: "{ room: [1, 2], kind: [tank] }" }, /^[^\n]*there is no type "tank"[^\n]*$/],
    [{ factors: "{ rooms: [1, 2], kind: [car] }" }, /^[^\n]*no parameter "room"; did you mean "rooms"\?$/],
    [{ factors: "{}" }, /needs at least one factor/],
    [{ factors: `{ a: [${[...Array(15).keys()]}], b: [${[...Array(14).keys()]}] }` }, /210 combinations.*at most 200/],
  ])("refuses %j", async (changes, message) => {
    await expect(load(file(changes))).rejects.toThrow(message);
  });
});
