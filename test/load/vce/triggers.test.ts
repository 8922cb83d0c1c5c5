import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { Signal } from "../../../components/road-user.ts";
import { riderOf } from "../../../src/sim/world/road-users.ts";
import { ride, stateAt } from "../../sim/script/support.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, loadTexts, startSimulation } from "../../support/scenarios.ts";

const NET = `<net version="1.9">
  <location netOffset="0,0" convBoundary="0,0,400,0" origBoundary="0,0,400,0" projParameter="!"/>
  <edge id="out" from="a" to="b"><lane id="out_0" index="0" speed="13.9" length="400" shape="0,-1.6 400,-1.6"/></edge>
  <edge id="back" from="b" to="a"><lane id="back_0" index="0" speed="13.9" length="400" shape="400,1.6 0,1.6"/></edge>
  <junction id="a" type="dead_end" x="0" y="0" incLanes="back_0" intLanes="" shape=""/>
  <junction id="b" type="dead_end" x="400" y="0" incLanes="out_0" intLanes="" shape=""/>
</net>`;

function withTriggers(triggers, config = {}) {
  const rider = { start: { road: "out", distance: 10 }, route: "out", startSpeed: 5 };
  return loadTexts({
    "study/a.scenario.yaml": stringify({ version: 1, sumo: "../maps/a.net.xml", rider, triggers: "t.triggers.yaml" }),
    "maps/a.net.xml": NET,
    "study/t.triggers.yaml": stringify({ config, triggers }),
  });
}

describe("a .triggers.yaml", () => {
  it("cannot spawn without limit", async () => {
    const spawn = Array.from({ length: 51 }, () => ({ route_edges: ["back"], num_vehicles: 1000 }));
    const twice = [0, 1].map((x) => ({ ego_xy: [x, 0], spawn }));
    await expect(withTriggers(twice)).rejects.toThrow("spawn more than 100000 vehicles");
  });

  it("spawns, stops, resumes and sets signals", async () => {
    const stops = [{ edge: "back", end_pos: 60 }];
    const scenario = await withTriggers([
      { ego_xy: [20, -2, 0], spawn: [{ route_edges: ["back"], vehicle_id: "v", depart_pos: "20", stops }] },
      {
        ego_edge: "out",
        ego_edge_pos: 120,
        resume: [{ vehicle_id: "v" }],
        signals: [{ vehicle_id: "v", set_signals: ["BREAKLIGHT", "emergency_blue"] }],
      },
    ]);
    const { tracks, eventsOf } = ride(scenario, { watched: ["v"], seconds: 30 });
    const [spawned, resumed] = eventsOf("trigger").map(({ time }) => time);
    expect(tracks.v[0]).toMatchObject({ time: expect.closeTo(spawned, 0), x: expect.closeTo(380, 0) });
    expect(stateAt(tracks.v, resumed - 0.1).x).toBeCloseTo(340, 0);
    expect(tracks.v.at(-1).x).toBeLessThan(320);
    expect(tracks.v.at(-1).signals).toBe(Signal.brake | Signal.blueBeacon);
  });

  it("names several vehicles, delays them, and shares a route that one spawn defines", async () => {
    const first = { route_id: "r", route_edges: ["back"], vehicle_id: "v", num_vehicles: 2, depart_delay_seconds: 3 };
    const second = { route_id: "r", vehicle_id: "w", depart_time_seconds: 15 };
    const scenario = await withTriggers([{ ego_xy: [10, -2], spawn: [first, second] }]);
    const { tracks } = ride(scenario, { watched: ["v_0", "v_1", "w"], seconds: 16 });
    expect([tracks.v_0[0].time, tracks.w[0].time]).toEqual([expect.closeTo(3, 0), expect.closeTo(15, 0)]);
    expect(tracks.v_1[0].time).toBeGreaterThan(3);
  });

  it("caps a trigger's radius, and warns of keys that it does not know", async () => {
    const triggers = [
      { ego_xy: [0, 0], trigger_radius: 9 },
      { ego_xy: [0, 0], trigger_radius: 1, nte: "x" },
    ];
    const { script, warnings } = await withTriggers(triggers, { triggers_max_radius: 4 });
    expect(script.triggers.slice(1).map(({ when }) => when.radius)).toEqual([4, 1]);
    expect(warnings).toEqual([expect.stringContaining('did you mean "note"')]);
  });

  it("is refused with the place of each fault", async () => {
    await expect(withTriggers([{ ego_edge: "ot", ego_edge_pos: 1, spawn: [{ route_id: "r" }] }])).rejects.toThrow(
      /t\.triggers\.yaml:3:5: .*did you mean "out".*\n.*t\.triggers\.yaml:6:9: .*no route "r"/,
    );
  });

  it("is picked up beside a net, where a fault in it is only a warning", async () => {
    const beside = (text) => loadTexts({ "a.net.xml": NET, "a.triggers.yaml": text });
    const good = await beside("config:\ntriggers: [{ego_xy: [1, 2, 0]}]");
    expect(good.script.triggers).toMatchObject([{ when: { x: 1, y: 2, radius: 3 } }]);
    expect(good.origin.paths).toContain("a.triggers.yaml");
    expect((await beside("triggers: [{}]")).warnings).toEqual([expect.stringContaining("triggers were left out")]);
  });
});

describeWith(["shared"], "vce-dooring-demo", () => {
  it("opens its doors", async () => {
    const scenario = await load(sharedPath("corpus/vce-dooring-demo/parkingAreaOnRoad.sumo.cfg"));
    const simulation = startSimulation(scenario, { rider: true });
    const { world } = simulation;
    const doorsAfterVisit = (x, y, name) => {
      const { Pose, Lamps } = world.components;
      [Pose.x[riderOf(world)], Pose.y[riderOf(world)]] = [x, y];
      advance(simulation, 0.3);
      return Lamps.signals[world.roadUsersByName.get(name)] & (Signal.leftDoor | Signal.rightDoor);
    };
    expect(doorsAfterVisit(0, -100, "parkingVehicleFlow.0")).toBe(0);
    advance(simulation, 60);
    expect(doorsAfterVisit(180, 55, "parkingVehicleFlow.0")).toBe(Signal.leftDoor);
    expect(doorsAfterVisit(157, 61, "parkingVehicleFlow.3")).toBe(Signal.rightDoor);
  });
});
