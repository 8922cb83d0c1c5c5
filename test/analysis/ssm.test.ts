import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseStringPromise } from "xml2js";
import { headingFromCompass } from "../../src/base/geometry/angles.ts";
import { scratchFolder } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { userWith } from "../support/recordings.ts";
import { BICYCLE, measure } from "./rides.ts";

const NODES = `<nodes><node id="W" x="-150" y="0"/><node id="E" x="150" y="0"/><node id="S" x="0" y="-150"/>
  <node id="N" x="0" y="150"/><node id="J" x="0" y="0" type="priority"/></nodes>`;
const EDGES = `<edges>${["WJ", "JE", "SJ", "JN"].map((id) => `<edge id="${id}" from="${id[0]}" to="${id[1]}" speed="14"/>`).join("")}</edges>`;

/** The device finds no conflict at an unregulated junction, so there is a right of way, and nobody heeds it. */
const HEEDLESS =
  'sigma="0" speedDev="0" jmIgnoreFoeProb="1" jmIgnoreFoeSpeed="99" jmIgnoreJunctionFoeProb="1" decel="20" emergencyDecel="20"';

/** Lets SUMO drive a bicycle and a car, and measures its trajectories. `ssm` is what its own device says. */
async function compare(bicycle, car, end, carType = "") {
  const folder = scratchFolder({
    "n.nod.xml": NODES,
    "n.edg.xml": EDGES,
    "r.rou.xml": `<routes>
      <vType id="bicycle" vClass="bicycle" length="1.8" width="0.6" maxSpeed="5" ${HEEDLESS}/>
      <vType id="car" length="4.5" width="1.8" ${HEEDLESS} ${carType}/>
      <route id="east" edges="WJ JE"/><route id="north" edges="SJ JN"/>
      <vehicle id="ego-vehicle" type="bicycle" route="east" depart="0" departSpeed="5" ${bicycle}/>
      <vehicle id="car" type="car" depart="0" ${car}/>
    </routes>`,
  });
  const run = (line) => execFileSync(line.split(" ")[0], line.split(" ").slice(1), { cwd: folder, stdio: "pipe" });
  run("netconvert -X never -n n.nod.xml -e n.edg.xml -o n.net.xml");
  run(
    `sumo -X never -n n.net.xml -r r.rou.xml --step-length 0.1 --end ${end} --precision 5 --fcd-output fcd.xml ` +
      "--device.ssm.explicit ego-vehicle --device.ssm.file ssm.xml --device.ssm.range 100 " +
      "--device.ssm.measures TTC,DRAC,PET --device.ssm.thresholds 10,0,10",
  );
  const read = (name) => parseStringPromise(readFileSync(join(folder, name), "utf8"), { explicitRoot: false });
  const stateOf = ({ $: { id, x, y, angle, speed } }) =>
    userWith({ ...(id === "car" ? {} : BICYCLE), x: +x, y: +y, heading: headingFromCompass(+angle), speed: +speed });
  const moments = (await read("fcd.xml")).timestep.map(({ $, vehicle }) => {
    const states = vehicle.map(stateOf);
    const [rider, others] = [states.find(({ name }) => name !== "car"), states.filter(({ name }) => name === "car")];
    return { time: +$.time, rider, others };
  });
  const [conflict] = (await read("ssm.xml")).conflict;
  const value = (name) => Number(conflict[name][0].$.value);
  return { ours: measure(moments), ssm: { ttc: value("minTTC"), drac: value("maxDRAC"), pet: value("PET") } };
}

describeWith(["sumo"], "against SUMO's SSM device", () => {
  it.each([
    ["a car closes up on the rider", 'departPos="70"', 'route="east" departPos="5" departSpeed="14"', ""],
    [
      "the rider closes up on a slow car",
      'departPos="10"',
      'route="east" departPos="40" departSpeed="1"',
      'maxSpeed="1"',
    ],
  ])("has the same TTC and DRAC when %s", async (_, bicycle, car, carType) => {
    const { ours, ssm } = await compare(bicycle, car, 14, carType);
    expect(ours.minTtc).toBeCloseTo(ssm.ttc, 3);
    expect(ours.maxRequiredDeceleration).toBeCloseTo(ssm.drac, 3);
    expect([ours.minPet, ssm.pet]).toEqual([null, Number.NaN]);
  });

  it.each([
    ["the car", 'route="north" departPos="90.3" departSpeed="14"'],
    ["the rider", 'route="north" departPos="20.7" departSpeed="14"'],
  ])("has the same PET when %s crosses first", async (_, car) => {
    const { ours, ssm } = await compare('departPos="115"', car, 15);
    expect(ours.minPet).toBeCloseTo(ssm.pet, 3);
  });

  it("has the same TTC on crossing paths, and a DRAC to stop where SUMO's is for either to pass just behind", async () => {
    const { ours, ssm } = await compare('departPos="126.5"', 'route="north" departPos="80" departSpeed="14"', 3.5);
    expect(ours.minTtc).toBeCloseTo(ssm.ttc, 3);
    expect(ours.maxRequiredDeceleration).toBeCloseTo(14 / (2 * ssm.ttc), 2);
    // At the last sample, 3.4 s: the rider's way to the car's path, and the time until the car's rear has left the rider's.
    const [riderGap, carClears] = [150 + 1.6 - 0.9 - 126.5 - 5 * 3.4, ours.minTtc + (0.6 + 4.5) / 14];
    expect(ssm.drac).toBeCloseTo((2 * (5 * carClears - riderGap)) / carClears ** 2, 3);
  });
});
