import { beforeAll, expect, it } from "vitest";
import { armsOf, findLight } from "../../../src/model/network/light-arms.ts";
import { releaseLight, setArmStatus, setLightState, switchProgram } from "../../../src/sim/lights/control.ts";
import { lightTiming } from "../../../systems/light-timing.ts";
import { generateNet, loadSumo, runSumoTool, startSystems, sumoFiles } from "../../support/generated.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

const stateOf = ({ signals }, light = 0) =>
  String.fromCharCode(...signals.letters.subarray(signals.offsets[light], signals.offsets[light + 1]));

/** "TIME STATE" at the start and at each change. */
function changes(simulation, seconds, light = 0) {
  const seen = [];
  advance(simulation, seconds, (world) => {
    const state = stateOf(world, light);
    if (!seen.at(-1)?.endsWith(state)) seen.push(`${world.time.toFixed(2)} ${state}`);
  });
  return seen;
}

const STATES = ["GGggrrrrGGggrrrr", "yyyyrrrryyyyrrrr", "rrrruuuurrrruuuu", "srrrGGggrrrrGGgg", "rrrrYyyyoOrryyyy"];
const logic = (id, offset, phases, type = "static") =>
  `<tlLogic id="A0" type="${type}" programID="${id}" offset="${offset}">${phases
    .map((phase, at) => `<phase state="${STATES[at]}" ${typeof phase === "number" ? `duration="${phase}"` : phase}/>`)
    .join("")}</tlLogic>`;
const waut = (attributes, switches) =>
  `${logic("a", 0, [7, 3, 1, 9, 3]) + logic("b", 4, [4, 2, 1, 5, 2])}<WAUT id="w" startProg="a" ${attributes}>${switches
    .map(([time, to]) => `<wautSwitch time="${time}" to="${to}"/>`)
    .join("")}</WAUT><wautJunction wautID="w" junctionID="A0"/>`;

describeWith(["sumo"], "light timing", () => {
  let net;
  beforeAll(() => {
    net = generateNet("--grid --grid.number 1 --grid.attach-length 150 --tls.set A0");
  });
  const start = async (additional, overrides) =>
    startSystems(await loadSumo(net, "", additional, overrides), [lightTiming]);

  function sumoChanges(additional, begin, seconds, { routes = "", step = 0.01 } = {}) {
    const files = sumoFiles(net, routes, `${additional}<timedEvent type="SaveTLSStates" source="A0" dest="tls.xml"/>`);
    const text = runSumoTool(
      "sumo",
      `-c a.sumocfg -b ${begin} -e ${begin + seconds} --step-length ${step}`,
      files,
      "tls.xml",
    );
    const all = [...text.matchAll(/<tlsState time="([^"]*)".* state="([^"]*)"/g)];
    return all.filter((match, at) => match[2] !== all[at - 1]?.[2]).map(([, time, state]) => `${time} ${state}`);
  }

  const looping = [10, 3, 1, 'duration="6" next="4 0"', 'duration="2" next="2"'];
  const twice = [
    [20, "b"],
    [50, "a"],
  ];
  it.each([
    ["the net's own plan", "", 0],
    ["an offset", logic("p", 13, [20, 3, 1, 15, 3]), 0],
    ["a negative offset", logic("p", -50.5, [20, 3, 1, 15, 3]), 0],
    ["a late begin", logic("p", 100, [20, 3, 1, 15, 3]), 57601],
    ["fractions of a tick", logic("p", 0.333, [7.255, 2.5, 0.07, 6.666, 3.001]), 10.5],
    ["next", logic("p", 0, looping), 0],
    ["next and a late begin", logic("p", 3, looping), 1000],
    ["a light that is off", '<tlLogic id="A0" type="static" programID="off"/>', 0],
    ["a WAUT", waut('refTime="5"', twice), 0],
    ["a WAUT that began earlier", waut('refTime="5"', twice), 30],
    [
      "a WAUT that has ended",
      waut('refTime="0"', [
        [20, "a"],
        [50, "b"],
      ]),
      70,
    ],
    ["a repeating WAUT", waut('refTime="0" period="60"', twice), 0],
    [
      "a WAUT that switches off",
      waut('refTime="0"', [
        [20, "off"],
        [50, "b"],
      ]),
      0,
    ],
    [
      "an actuated plan without traffic",
      logic(
        "p",
        0,
        ['duration="20" minDur="5" maxDur="40"', 3, 1, 'duration="20" minDur="7" maxDur="40"', 3],
        "actuated",
      ),
      0,
    ],
  ])("equals SUMO tick for tick with %s", SLOW, async (_, additional, begin) => {
    expect(changes(await start(additional, { begin }), 150)).toEqual(sumoChanges(additional, begin, 150));
  });

  it("holds an actuated green while vehicles come, up to its longest", async () => {
    const green = 'duration="20" minDur="5" maxDur="40"';
    const flow = '<flow id="f" begin="0" end="300" period="2" departSpeed="max" from="top0A0" to="A0bottom0"/>';
    const scenario = await loadSumo(net, flow, logic("p", 0, [green, 3, 1, green, 3], "actuated"));
    const seen = changes(startSimulation(scenario), 150).map((change) => change.split(" "));
    const lengthsOf = (state) =>
      seen.slice(0, -1).flatMap(([time, shown], at) => (shown === state ? Math.round(seen[at + 1][0] - time) : []));
    expect(lengthsOf(STATES[0]).slice(0, 3)).toEqual([5, 40, 40]);
    expect(new Set(lengthsOf(STATES[3]))).toEqual(new Set([5]));
  });

  it.each(["actuated", "delay_based"])(
    "gives greens about as long as SUMO's under traffic when %s",
    SLOW,
    async (type) => {
      const green = 'duration="20" minDur="5" maxDur="40"';
      const plan = logic("p", 0, [green, 3, 1, green, 3], type);
      const flow = (from, to, period) =>
        `<flow id="${from}" type="even" end="900" period="${period}" departSpeed="max" from="${from}A0" to="A0${to}"/>`;
      const routes = `<vType id="even" sigma="0" speedDev="0"/>${flow("top0", "bottom0", 4.3)}${flow("left0", "right0", 7.7)}`;
      const meanGreens = (list) => {
        const seen = list.map((change) => change.split(" "));
        return [STATES[0], STATES[3]].map((state) => {
          const lengths = seen
            .slice(0, -1)
            .flatMap(([time, shown], at) => (shown === state ? seen[at + 1][0] - time : []));
          return lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
        });
      };
      const ours = meanGreens(changes(startSimulation(await loadSumo(net, routes, plan), { posesWanted: false }), 900));
      const theirs = meanGreens(sumoChanges(plan, 0, 900, { routes, step: 0.1 }));
      for (const at of [0, 1]) expect(Math.abs(ours[at] / theirs[at] - 1)).toBeLessThan(0.25);
    },
  );

  it("runs a NEMA plan's rings together, with orange and red between the stages", async () => {
    const phase = (name, state) =>
      `<phase name="${name}" state="${state}" duration="99" minDur="5" maxDur="50" yellow="3" red="2"/>`;
    const plan = `<tlLogic id="A0" type="NEMA" programID="n"><param key="ring1" value="1,2,0,4"/><param key="ring2" value="0,6,0,8"/>
      ${phase(1, "rrGGrrrrrrrrrrrr") + phase(2, "rrrrrrrrGGggrrrr") + phase(6, "GGggrrrrrrrrrrrr")}
      ${phase(4, "rrrrGGggrrrrrrrr") + phase(8, "rrrrrrrrrrrrGGgg")}</tlLogic>`;
    expect(changes(await start(plan), 26)).toEqual([
      "0.00 GGGGrrrrrrrrrrrr",
      "5.00 GGyyrrrrrrrrrrrr",
      "8.00 GGrrrrrrrrrrrrrr",
      "10.00 GGggrrrrGGggrrrr",
      "15.00 yyyyrrrryyyyrrrr",
      "18.00 rrrrrrrrrrrrrrrr",
      "20.00 rrrrGGggrrrrGGgg",
      "25.00 rrrryyyyrrrryyyy",
    ]);
  });

  it("obeys live control at once, and returns to its plan in step", async () => {
    const plans = logic("night", 0, [5, 1, 1, 5, 1]) + logic("day", 0, [20, 3, 1, 15, 3]);
    const [simulation, untouched] = [await start(plans), await start(plans)];
    const { world } = simulation;
    const light = findLight(world.scenario.network, "A0");
    setArmStatus(world, light, "top0A0", 0.5);
    expect(stateOf(world)).toBe("yyyyrrrrGGggrrrr");
    setLightState(world, light, "r".repeat(16));
    expect(changes(simulation, 30)).toHaveLength(1);
    switchProgram(world, light, "night");
    expect(changes(simulation, 2)).toEqual([`30.00 ${STATES[0]}`, `31.00 ${STATES[1]}`]);
    switchProgram(world, light, "off");
    expect(stateOf(world)).toMatch(/^[Oo]+$/);
    releaseLight(world, light);
    advance(untouched, 32);
    expect(changes(simulation, 60)).toEqual(changes(untouched, 60));
  });

  it("names what is wrong with a command", async () => {
    const { world } = await start("");
    expect(() => setArmStatus(world, 0, "high street", 1)).toThrow(/no road "high street".*top0A0/);
    expect(() => setLightState(world, 0, "Gr")).toThrow(/takes 16/);
    expect(() => switchProgram(world, 0, "dawn")).toThrow(/no program "dawn"/);
  });

  it("follows the keyframes of manual arms, with g where a green gives way", async () => {
    const scenario = await loadSumo(net, "", "");
    const keyframes = {
      top0A0: [
        [0, 1],
        [4, 0.5],
        [6.25, -1],
      ],
      bottom0A0: [
        [0, 0],
        [2, 1],
      ],
    };
    const arms = armsOf(scenario.network, 0).map((arm) => ({
      ...arm,
      keyframes: (keyframes[arm.name] ?? [[0, 0]]).map(([time, status]) => ({ time, status })),
    }));
    Object.assign(scenario.network.lights[0], { programs: [], program: "", arms });
    expect(changes(startSystems(scenario, [lightTiming]), 10)).toEqual([
      "0.00 GGGGrrrrrrrrrrrr",
      "2.00 GGggrrrrGGggrrrr",
      "4.00 yyyyrrrrGGGGrrrr",
      "6.25 rrrrrrrrGGGGrrrr",
    ]);
  });

  it("leaves the signals alone without built-in traffic", async () => {
    const simulation = startSystems(await loadSumo(net, "", ""), [lightTiming], { builtInTraffic: false });
    expect(changes(simulation, 100)).toEqual([`0.00 ${"O".repeat(16)}`]);
  });
});

describeWith(["shared"], "the lights of the corpus", () => {
  const start = async (path) => startSystems(await load(sharedPath(path)), [lightTiming]);
  const times = (seen) => seen.map((change) => Number.parseFloat(change));

  it("runs the last plan loaded, with its offset", async () => {
    const seen = changes(await start("corpus/edge-cases/tls-programs/tls-programs.sumocfg"), 66);
    expect(times(seen)).toEqual([0, 5, 8, 10, 30, 33, 35, 36, 65]);
    expect([seen[0], seen[3], seen[6]]).toEqual(["0.00 rrrGGgrrrGGg", "10.00 GGgrrrGGgrrr", "35.00 rrruuurrruuu"]);
  });

  it("runs the net's last plan when it is loaded alone", async () => {
    const seen = changes(await start("corpus/edge-cases/tls-programs/tls-programs.net.xml"), 20);
    expect(seen.find((change) => change.includes(" GG"))).toMatch(/^7\.00/);
  });

  it("finds a joined light by either junction", async () => {
    const simulation = await start("corpus/edge-cases/joined-tls/joined-tls.sumocfg");
    expect(["A", "B", "Signal_7"].map((id) => findLight(simulation.world.scenario.network, id))).toEqual([0, 0, 0]);
    const states = changes(simulation, 200).map((change) => change.split(" ")[1]);
    expect(states[0]).toHaveLength(12);
    expect(states.slice(8, 16)).toEqual(states.slice(0, 8));
  });
});

describeWith(["shared", "sumo"], "the static lights of real towns", () => {
  it.each(["resco-ingolstadt7/ingolstadt7.net.xml", "vce-paderborn-north/paderborn-north.net.xml"])(
    "equal SUMO's in %s",
    async (path) => {
      const netFile = sharedPath("corpus", path);
      const scenario = await load(netFile, { begin: 57613 });
      const saves = scenario.network.lights.map(
        ({ id }) => `<timedEvent type="SaveTLSSwitchStates" source="${id}" dest="tls.xml"/>`,
      );
      const text = runSumoTool(
        "sumo",
        `-n ${netFile} -a a.xml -b 57613 -e 57813 --step-length 0.1`,
        { "a.xml": `<additional>${saves.join("")}</additional>` },
        "tls.xml",
      );
      const theirs = [...text.matchAll(/<tlsState time="([^"]*)" id="([^"]*)".* state="([^"]*)"/g)];
      for (const [light, { id }] of scenario.network.lights.entries()) {
        const own = theirs.filter((match) => match[2] === id).filter((match, at, all) => match[3] !== all[at - 1]?.[3]);
        expect(changes(startSystems(scenario, [lightTiming]), 200, light)).toEqual(
          own.map(([, time, , state]) => `${time} ${state}`),
        );
      }
    },
  );
});
