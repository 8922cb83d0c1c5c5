import { query } from "bitecs";
import { beforeAll, expect, it } from "vitest";
import { wrapAngle } from "../../../src/base/geometry/angles.ts";
import { penetration } from "../../../src/base/geometry/box.ts";
import { defaultVehicleType } from "../../../src/model/demand/vehicle-types.ts";
import { roadUserBox } from "../../../src/sim/contact/outlines.ts";
import { demandIsExhausted } from "../../../src/sim/demand/dispatch.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { finishedWalks } from "../../../src/sim/walkers/departures.ts";
import { walkersLeft } from "../../../src/sim/walkers/journeys.ts";
import { removeRoadUser } from "../../../src/sim/world/road-users.ts";
import { generateNet, loadSumo, runSumoTool, sumoFiles } from "../../support/generated.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

/** Runs until everybody has arrived or time is up, and notes walks and overlaps. */
function observe(simulation, seconds, afterStep = (_world) => {}) {
  const { world } = simulation;
  const { Walker, RoadUser, Pose } = world.components;
  const seen = { walks: [], touches: new Set() };
  const isOver = () => world.tick > 0 && demandIsExhausted(world) && trafficStatistics(world).running === 0;
  while (world.tick < seconds * 100 && !isOver()) {
    simulation.step();
    if (world.tick % 10 !== 0) continue;
    seen.walks.push(...finishedWalks(world));
    for (const walker of query(world, [Walker])) {
      for (const other of query(world, [RoadUser])) {
        if (
          other === walker ||
          Math.abs(Pose.x[other] - Pose.x[walker]) + Math.abs(Pose.y[other] - Pose.y[walker]) > 20
        )
          continue;
        const { depth } = penetration(roadUserBox(world, walker), roadUserBox(world, other));
        if (depth > 0.01) seen.touches.add([RoadUser.name[walker], RoadUser.name[other]].sort().join(" and "));
      }
    }
    afterStep(world);
  }
  return { walks: seen.walks, touches: [...seen.touches] };
}

const CROSS = "--grid --grid.number 1 --grid.attach-length 60 --no-turnarounds";
const NETS = {
  signals: `${CROSS} --sidewalks.guess --crossings.guess --tls.set A0`,
  "crossings without signals": `${CROSS} --sidewalks.guess --crossings.guess`,
  "left-hand traffic": `${CROSS} --sidewalks.guess --crossings.guess --tls.set A0 --lefthand`,
  "walking areas only": `${CROSS} --sidewalks.guess --walkingareas`,
  "pavements only": `${CROSS} --sidewalks.guess`,
  "no pavements": CROSS,
};
const ARMS = [
  ["left0A0", "A0right0"],
  ["right0A0", "A0bottom0"],
  ["top0A0", "A0left0"],
  ["bottom0A0", "A0top0"],
];
const BUSY = ARMS.map(
  ([from, to], at) => `<flow id="car${at}" begin="0" end="120" period="14" from="${from}" to="${to}" departLane="best"/>
    <personFlow id="on${at}" begin="0" end="120" period="12" departPos="20"><walk from="${from}" to="${ARMS[(at + 1) % 4][1]}"/></personFlow>
    <personFlow id="back${at}" begin="0" end="120" period="12" departPos="20"><walk from="${to}" to="${from}"/></personFlow>`,
).join("");

describeWith(["sumo"], "pedestrians", () => {
  let signals;
  beforeAll(() => {
    signals = generateNet(NETS.signals);
  });
  const start = async (routes, settings) => startSimulation(await loadSumo(signals, routes), settings);
  const STEADY = '<vType id="steady" vClass="pedestrian" speedDev="0"/>';

  it.each(Object.keys(NETS))("all arrive through traffic with %s, touching nobody", SLOW, async (name) => {
    const simulation = startSimulation(await loadSumo(generateNet(NETS[name]), BUSY));
    const { walks, touches } = observe(simulation, 600);
    expect(touches).toEqual([]);
    expect(walks.filter(({ removed }) => !removed)).toHaveLength(80);
    expect(trafficStatistics(simulation.world)).toMatchObject({ arrived: 36, teleports: 0 });
  });

  it("step onto a crossing only on green", SLOW, async () => {
    const lanesBefore = new Map();
    const letters = [];
    observe(await start(BUSY), 300, (world) => {
      const { LanePlace, Walker, RoadUser } = world.components;
      for (const walker of query(world, [Walker])) {
        const [name, lane] = [RoadUser.name[walker], LanePlace.lane[walker]];
        const link = world.scenario.network.links.find(
          ({ to, light, via }) => to === lane && light >= 0 && via.length === 0,
        );
        if (link && lanesBefore.get(name) !== lane)
          letters.push(String.fromCharCode(world.signals.letters[link.signal]));
        lanesBefore.set(name, lane);
      }
    });
    expect(letters.length).toBeGreaterThan(40);
    expect(new Set(letters)).toEqual(new Set(["G"]));
  });

  it("walk back, wait and walk on in about SUMO's time", async () => {
    const routes = `${STEADY}<person id="p" type="steady" depart="3" departPos="45"><walk edges="left0A0" arrivalPos="10"/>
      <stop lane="left0A0_0" duration="7"/><walk from="left0A0" to="A0bottom0" arrivalPos="30"/></person>`;
    const text = runSumoTool(
      "sumo",
      "-c a.sumocfg --step-length 0.1 --pedestrian.striping.dawdling 0 --tripinfo-output t.xml",
      sumoFiles(signals, routes),
      "t.xml",
    );
    const theirs = [...text.matchAll(/<(?:walk|stop) .*?arrival="([^"]*)"/g)].map(([, time]) => Number(time));
    const [{ stages }] = observe(await start(routes), 200).walks;
    expect(stages.map(({ kind }) => kind)).toEqual(["walk", "wait", "walk"]);
    for (const [at, { arrival }] of stages.entries()) expect(Math.abs(arrival - theirs[at])).toBeLessThan(2);
  });

  it("follow sharp bends on both sides of a road without pavements", async () => {
    const plain = {
      "n.xml": '<nodes><node id="a" x="0" y="0"/><node id="b" x="0" y="40"/></nodes>',
      "e.xml": '<edges><edge id="e" from="a" to="b" shape="0,0 20,0 22,2 21,12 5,14 4,20 20,26 20,40 0,40"/></edges>',
    };
    const net = runSumoTool("netconvert", "-n n.xml -e e.xml -o net.xml", plain, "net.xml");
    const walk = (id, from, to) =>
      `<personFlow id="${id}" begin="0" period="4" number="5" departPos="${from}"><walk edges="e" arrivalPos="${to}"/></personFlow>`;
    const { walks, touches } = observe(
      startSimulation(await loadSumo(net, walk("on", 1, -1) + walk("back", -1, 1))),
      160,
    );
    expect(touches).toEqual([]);
    expect(walks).toHaveLength(10);
  });

  it("get through each other in two dense streams", SLOW, async () => {
    const stream = (id, from, to) =>
      `<personFlow id="${id}" begin="0" end="40" period="0.8" departPos="${from}"><walk edges="left0A0" arrivalPos="${to}"/></personFlow>`;
    const { walks } = observe(await start(stream("east", 2, 45) + stream("west", 48, 5)), 150);
    expect(walks).toHaveLength(100);
  });

  it("make room for each other in the queues at a light", SLOW, async () => {
    const streams = ["left0A0 A0right0", "A0right0 left0A0", "top0A0 A0bottom0", "A0bottom0 top0A0"].map((ends) => {
      const [from, to] = ends.split(" ");
      return `<personFlow id="${from}" end="150" period="4" departPos="random"><walk from="${from}" to="${to}" arrivalPos="random"/></personFlow>`;
    });
    const { walks, touches } = observe(await start(streams.join("")), 400);
    expect(walks).toHaveLength(152);
    // A crowd may shut in the odd walker, who then squeezes past. Without making room, 20 pairs do.
    expect(touches.length).toBeLessThan(3);
  });

  it("walk alike whether or not anything else asks for poses", SLOW, async () => {
    const arrivals = async (posesWanted) => {
      const simulation = await start(BUSY, { posesWanted });
      const times = [];
      advance(simulation, 200, (world) => {
        if (world.tick % 10 === 0)
          times.push(...finishedWalks(world).map(({ departure }) => `${departure.name} ${world.time}`));
      });
      expect([simulation.world.settings.posesWanted, times.length > 30]).toEqual([posesWanted, true]);
      return times;
    };
    expect(await arrivals(false)).toEqual(await arrivals(true));
  });

  it.each([0.1, 1])("move smoothly on every tick, with a traffic step of %d s", SLOW, async (trafficStep) => {
    const simulation = startSimulation(await loadSumo(signals, BUSY, "", { trafficStep }));
    simulation.world.focus = { x: 60, y: 60 };
    const last = new Map();
    const most = { step: 0, turn: 0 };
    advance(simulation, 90, (world) => {
      const { Walker, Pose, RoadUser } = world.components;
      for (const walker of query(world, [Walker])) {
        const now = { x: Pose.x[walker], y: Pose.y[walker], heading: Pose.heading[walker] };
        const before = last.get(RoadUser.serial[walker]) ?? now;
        most.step = Math.max(most.step, Math.hypot(now.x - before.x, now.y - before.y));
        most.turn = Math.max(most.turn, Math.abs(wrapAngle(now.heading - before.heading)));
        last.set(RoadUser.serial[walker], now);
      }
    });
    expect(most.step).toBeGreaterThan(0.01);
    expect(most.step).toBeLessThan(0.025);
    expect(most.turn).toBeLessThan(0.05);
  });

  it.each([
    ["stands on the pavement", { x: 25, y: 55.8, heading: 0, speed: 0 }],
    ["rides at them", { x: 45, y: 55.4, heading: Math.PI, speed: 3 }],
  ])("get past a rider who %s", async (_, pose) => {
    const scenario = await loadSumo(
      signals,
      '<personFlow id="p" begin="0" end="12" period="3" departPos="10"><walk edges="left0A0" arrivalPos="50"/></personFlow>',
    );
    scenario.rider.start = { z: 0, ...pose };
    const { walks, touches } = observe(startSimulation(scenario, { rider: true }), 70);
    expect(touches).toEqual([]);
    expect(walks).toHaveLength(4);
  });

  it("are kept at their count when random, even if one is removed", SLOW, async () => {
    const scenario = await loadSumo(signals);
    scenario.demand.random = [{ count: 12, types: [{ item: defaultVehicleType("pedestrian"), weight: 1 }] }];
    const simulation = startSimulation(scenario);
    advance(simulation, 1.05);
    removeRoadUser(simulation.world, simulation.world.roadUsersByName.get("random.pedestrian.0"));
    const { walks } = observe(simulation, 700);
    expect(walks.length).toBeGreaterThan(5);
    expect(walks.filter(({ removed }) => removed)).toHaveLength(1);
    expect(walkersLeft(simulation.world) + finishedWalks(simulation.world).length).toBe(12);
  });
});

describeWith(["shared"], "the pedestrians of the corpus", () => {
  it.each([
    ["edge-cases/sidewalks-crossings/sidewalks-crossings.sumocfg", 21, 70],
    ["web3d-pedestrian-striping/test.sumocfg", 12, 0],
  ])("all arrive in %s, none overlapping", SLOW, async (path, persons, vehicles) => {
    const simulation = startSimulation(await load(sharedPath("corpus", path)));
    const { walks, touches } = observe(simulation, 700);
    expect(touches).toEqual([]);
    expect(walks.filter(({ removed }) => !removed)).toHaveLength(persons);
    expect(trafficStatistics(simulation.world).arrived).toBe(vehicles);
  });
});
