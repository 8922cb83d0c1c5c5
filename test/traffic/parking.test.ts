import { describe, expect, it } from "vitest";
import { startStreet, vehicle } from "./street.ts";
import { closest, least, watch } from "./watch.ts";

const area = (attributes) => ({ additional: `<parkingArea id="p" lane="east_0" ${attributes}/>` });
const parker = (id, depart, duration) =>
  vehicle(id, "car", `depart="${depart}"`, `<stop parkingArea="p" duration="${duration}"/>`);
const isAtKerb = (seen) => seen.y + 0.9 < -3.2;
const at = (seen, time) => seen.find((s) => s.time >= time);

describe("a parking area", () => {
  const single = area('startPos="100" endPos="130" roadsideCapacity="1"');

  it("makes one who finds it full wait in the lane for a place", async () => {
    const simulation = await startStreet({}, parker("a", 0, 40) + parker("b", 5, 40), single);
    const { seen, trips } = watch(simulation, 160, ["a", "b"]);
    expect(at(seen.b, 45)).toMatchObject({ speed: 0 });
    expect(at(seen.b, 45).y).toBeCloseTo(-1.6);
    expect(isAtKerb(at(seen.b, 80))).toBe(true);
    expect(at(seen.b, 80).x).toBeCloseTo(130, 0);
    expect(trips.get("b").stopTime).toBeCloseTo(40, 0);
    expect(closest(seen.a, seen.b)).toBeGreaterThan(0.1);
  });

  it("does not keep the lane blocked when it stays full", async () => {
    const simulation = await startStreet({}, parker("a", 0, 999) + parker("b", 5, 999), single);
    const { seen } = watch(simulation, 170, ["a", "b"]);
    expect(isAtKerb(seen.b.at(-1))).toBe(true);
    expect(closest(seen.a, seen.b)).toBeGreaterThan(0.1);
  });

  it("puts those for whom its kerb is too short further on, and leaves the lane free", async () => {
    const ids = ["a", "b", "c", "d", "e", "f"];
    const routes = ids.map((id, index) => parker(id, 8 * index, 999)).join("");
    const passer = vehicle("through", "car", 'depart="80" departSpeed="max"');
    const simulation = await startStreet({}, routes + passer, area('startPos="5" endPos="20" roadsideCapacity="8"'));
    const { seen } = watch(simulation, 100, [...ids, "through"]);
    expect(ids.filter((id) => isAtKerb(seen[id].at(-1)))).toEqual(ids);
    expect(least(seen.through, (s) => s.speed)).toBeGreaterThan(13.8);
  });

  it("keeps those apart who start in it", async () => {
    const ids = ["a", "b", "c", "d", "e", "f"];
    const routes = ids.map((id) => vehicle(id, "car", 'departPos="stop"', '<stop parkingArea="p" duration="99"/>'));
    const simulation = await startStreet({}, routes.join(""), area('startPos="5" endPos="20" roadsideCapacity="8"'));
    const { seen } = watch(simulation, 5, ids);
    const fronts = ids.map((id) => seen[id].at(-1).x).sort((a, b) => a - b);
    expect(fronts[0]).toBeGreaterThan(4.5);
    for (let index = 1; index < ids.length; index++) expect(fronts[index] - fronts[index - 1]).toBeGreaterThan(4.6);
  });
});

describe("rolling up to a stop", () => {
  it("adds no waiting to the one step of pulling away", async () => {
    const routes = vehicle("v", "car", 'departSpeed="max"', '<stop lane="east_0" duration="10"/>');
    const trip = watch(await startStreet({}, routes), 70, []).trips.get("v");
    expect(trip.waitingTime).toBeLessThan(0.15);
    expect(trip.waitingCount).toBeLessThan(2);
  });
});
