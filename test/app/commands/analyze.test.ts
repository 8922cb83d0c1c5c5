import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { utcClockOf } from "../../../src/app/commands/analyze/utc-clock.ts";
import { ChunkKind } from "../../../src/links/recording/chunks.ts";
import { storedResult } from "../../../src/links/recording/writer.ts";
import { BICYCLE, moving } from "../../analysis/rides.ts";
import { runCli, scratchFolder } from "../../support/cli.ts";
import { readCsv } from "../../support/csv.ts";
import { describeWith, sumoHome } from "../../support/needs.ts";
import { chunksOf, headerWith, writeRecording } from "../../support/recordings.ts";
import { SLOW } from "../../support/tiers.ts";

const FIXTURE = readFileSync("test/stored/version-1/ride.kerbrec");
const analyze = (cwd, ...args) => runCli(["analyze", ...args], { cwd });
const textOf = (...path) => readFileSync(join(...path), "utf8");

/** A ride with no map, in which a car of this name overtakes with `clearance` metres. */
function overtaking({ clearance = 1, name = "car", header = {}, result = undefined }) {
  const rider = moving({ ...BICYCLE, serial: 1, role: "rider", speed: 5 });
  const car = moving({ name, typeName: name, x: -5, y: 1.2 + clearance, speed: 15 });
  const samples = Array.from({ length: 150 }, (_, tick) => ({
    time: tick / 100,
    rider: rider(tick / 100),
    others: tick % 10 === 0 ? [car(tick / 100)] : undefined,
    signals: new Uint8Array(),
    events: tick === 20 ? [{ type: "stimulus", time: 0.2, subject: name, text: name }] : [],
  }));
  const bytes = writeRecording(headerWith(header), [], samples);
  return result ? Buffer.concat([bytes, storedResult({ outcome: "done", answers: [], notes: [], ...result })]) : bytes;
}

const inStudy = (participant, condition, conditionNumber, more = {}) => ({
  study: {
    study: "S",
    participant,
    condition,
    conditionNumber,
    trial: conditionNumber,
    repetition: 1,
    attempt: 1,
    practice: false,
    ...more,
  },
});

test("a close pass set to 1.2 m analyses to that, in every table", async () => {
  const cwd = scratchFolder();
  await runCli(["simulate", "close-pass", "--autopilot", "--set", "clearance=1.2", "--record", "a.kerbrec"], { cwd });
  const tables = ["csv", "encounters", "events", "trajectories"].flatMap((name) => [`--${name}`, `${name}.csv`]);
  const { status, stdout, stderr } = await analyze(cwd, "a.kerbrec", "--json", ...tables);
  const [result, ...rest] = JSON.parse(stdout);
  expect([status, stderr, rest]).toEqual([0, "", []]);
  expect(result).toMatchObject({ complete: true, collisions: 0, minPet: null, passingSpeed: expect.closeTo(12.5, 1) });
  expect(Math.abs(result.minPassingDistance - 1.2)).toBeLessThan(0.05);
  const distance = String(result.minPassingDistance);
  expect(readCsv(cwd, "csv.csv")).toMatchObject([{ minPassingDistance: distance, param_clearance: "1.2", minPet: "" }]);
  const [pass] = readCsv(cwd, "encounters.csv").filter(({ staged }) => staged === "true");
  expect(pass).toMatchObject({ other: "car", kind: "overtaken", passingSide: "left", passingDistance: distance });

  // The same distance again, from the trajectories alone: the road runs east.
  const rows = readCsv(cwd, "trajectories.csv");
  const [rider, car] = ["ego-vehicle", "car"].map((id) => rows.find((row) => row.id === id && row.time >= +pass.time));
  expect(car.y - rider.y - car.width / 2 - rider.width / 2).toBeCloseTo(1.2, 1);
  expect(rows.filter(({ role }) => role === "rider")).toHaveLength(Math.round(result.duration * 100));
  const conflict = readCsv(cwd, "events.csv").find(({ type }) => type === "conflict");
  expect(Date.parse(conflict.utc) - Date.parse(result.startedAt)).toBe(Math.round(conflict.time * 1000));
  expect(Math.abs(conflict.time - pass.time)).toBeLessThan(1);
});

test("the columns are those that users' scripts rely on", async () => {
  const cwd = scratchFolder({ "a.kerbrec": FIXTURE });
  const names = ["csv", "encounters", "events", "trajectories", "conflicts", "sections"];
  await analyze(cwd, "a.kerbrec", ...names.flatMap((name) => [`--${name}`, name]));
  const titles = names.map((name) => textOf(cwd, name).split("\n")[0]);
  expect(titles).toMatchInlineSnapshot(`
    [
      "recording,study,participant,condition,trial,repetition,attempt,practice,outcome,scenario,seed,control,startedAt,productVersion,duration,complete,endReason,collisions,minTtc,minPet,minPassingDistance,passingSpeed,timesOvertaken,minOvertakingDistance,minOncomingDistance,minStandingDistance,minPedestrianDistance,maxRequiredDeceleration,criticalEncounters,reactionTime,brakeReactionTime,steerReactionTime,stagedConflicts,missedConflicts,stagedMinTtc,stagedPet,stagedPassingDistance,distance,meanSpeed,maxSpeed,sdSpeed,meanLateralPosition,sdLateralPosition,redLightCrossings,resets,hitRate,meanResponseTime,alarms,notes,param_speed,answer_ease,pauses,pausedSeconds,corrections,abandoned,group,screenWidth,screenHeight,inputDevice,medianFrameMs,worstFrameMs,delivered,acceptedGap,meanKerbDistance,meanCentreDistance,shoulderChecks,meanPower,maxPower,meanCadence,meanHeartRate,maxHeartRate",
      "recording,study,participant,condition,trial,repetition,attempt,practice,outcome,scenario,seed,encounter,other,otherType,otherShape,kind,staged,critical,start,end,time,x,y,riderSpeed,otherSpeed,collisions,impactSpeed,minTtc,requiredDeceleration,whoMustBrake,pet,whoWasFirst,pass,passingSide,passingDistance,passingSpeed,stimulus,reactionTime,brakeReactionTime,steerReactionTime,firstVisible,firstInPicture,firstLookedAt,lookSource,param_speed",
      "recording,study,participant,condition,trial,repetition,attempt,practice,outcome,scenario,seed,time,utc,type,subject,other,text,value,x,y,reactionTime,brakeReactionTime,steerReactionTime",
      "recording,time,utc,id,role,type,shape,length,width,x,y,z,angle,speed,acceleration,lane,signals,steerAngle,leanAngle,powerInput,brakeInput,steerInput,rawPowerInput,rawBrakeInput,rawSteerInput,readings,kerbDistance,centreDistance,viewpoint,headYaw,headPitch,headRoll,headAhead,headLeft,headUp,power,cadence,heartRate",
      "recording,study,participant,condition,trial,repetition,attempt,practice,outcome,scenario,seed,conflict,delivered,reason,askedGap,askedClearance,askedSpeed,askedTimeToArrival,pet,passingDistance,speed,timeToArrival,minTtc,reactionTime,brakeReactionTime,steerReactionTime,actor,stimulusTime,time,whoWasFirst,collisions,speedAtOverride,param_speed",
      "recording,study,participant,condition,trial,repetition,attempt,practice,outcome,scenario,seed,section,duration,meanSpeed,sdSpeed,meanKerbDistance,meanCentreDistance,sdLateralPosition,timesOvertaken,minPassingDistance,collisions,timesRidden,coverage,direction,distance,time,meanPower,maxPower,meanCadence,meanHeartRate,maxHeartRate,param_speed",
    ]
  `);
  const manual = ["analysis", "table-trials", "table-encounters", "table-sections", "table-events"]
    .map((page) => textOf(`docs/${page}.md`))
    .join("");
  const fixed = titles.flatMap((line) => line.split(",")).filter((title) => !/^(param|answer)_/.test(title));
  expect(fixed.filter((title) => !manual.includes(`\`${title}\``))).toEqual([]);
});

test("a damaged file is named, and the rest are analysed as far as they go", async () => {
  const chunks = await chunksOf(FIXTURE);
  const lost = chunks.filter(({ kind }) => kind === ChunkKind.samples)[3];
  const flipped = (at) => new Uint8Array(FIXTURE).with(at, FIXTURE[at] ^ 1);
  const cwd = scratchFolder({
    "data/1-cut.kerbrec": FIXTURE.subarray(0, lost.offset + 9),
    "data/2-empty.kerbrec": "",
    "data/3-header.kerbrec": flipped(60),
    "data/4-map.kerbrec": flipped(chunks.find(({ kind }) => kind === ChunkKind.file).offset + 40),
    "data/10-whole.kerbrec": FIXTURE,
  });
  const { status, stdout, stderr } = await analyze(cwd, "data", "gone.kerbrec", "--json", "--report", "r.html");
  const [cut, map, whole] = JSON.parse(stdout);
  expect(status).toBe(2);
  expect(cut).toMatchObject({ duration: lost.index / 100, complete: false, outcome: "crashed" });
  expect(whole).toMatchObject({ complete: true, outcome: "done", redLightCrossings: 0, answers: { ease: 5 } });
  expect(map).toMatchObject({
    complete: false,
    distance: whole.distance,
    meanLateralPosition: null,
    redLightCrossings: null,
  });
  expect(stderr.match(/^Error: [^:]*/gm)).toEqual(
    ["data/2-empty", "data/3-header", "gone"].map((name) => `Error: ${name}.kerbrec`),
  );
  expect(stderr).toMatch(/1-cut.kerbrec: is incomplete/);
  expect(textOf(cwd, "r.html")).toMatch(/Left out.*2-empty.*Warnings.*4-map/);
});

test("names and notes stay text in a spreadsheet and in the report", async () => {
  const [name, note] = ['=HYPERLINK("x"),<script>', "@SUM(A1)\r\n=1;+2"];
  const header = { name: "-<b>", parameters: { "<i>": "+1", shift: -2 }, ...inStudy("<u>", "\t=<s>", 1) };
  const cwd = scratchFolder({
    "=a.kerbrec": overtaking({ name, header, result: { notes: [note] } }),
    "b.kerbrec": FIXTURE,
  });
  const names = ["csv", "encounters", "events", "trajectories", "report"];
  await analyze(cwd, ".", ...names.flatMap((each) => [`--${each}`, each]));
  const [trials, encounters, ...rest] = names.slice(0, -1).map((each) => readCsv(cwd, each));
  expect(trials[0]).toMatchObject({ notes: `'${note}`, scenario: "'-<b>", "param_<i>": "'+1", param_shift: "-2" });
  expect(encounters[0]).toMatchObject({ recording: "'=a.kerbrec", other: `'${name}` });
  const cells = [trials, encounters, ...rest].flat().flatMap(Object.values);
  expect(cells.filter((cell) => /^[=+@\t\r-]/.test(cell) && !/^-[\d.]+$/.test(cell))).toEqual([]);
  expect(textOf(cwd, "report")).toContain("&#60;script&#62;");
  expect(textOf(cwd, "report")).not.toMatch(/<(script|b|i|u|s)>/);
});

test("the report compares the attempts that count, in the order of the plan", async () => {
  const ride = (clearance, labels, result = {}) => overtaking({ clearance, header: labels, result });
  const cwd = scratchFolder({
    "1.kerbrec": ride(2, inStudy("P1", "far", 2), { answers: [{ question: "fear", value: 1 }] }),
    "2.kerbrec": ride(0.5, inStudy("P1", "near", 1)),
    "3.kerbrec": ride(0.9, inStudy("P2", "near", 1, { attempt: 2 })),
    "4.kerbrec": ride(0.1, inStudy("P2", "near", 1), { outcome: "redone" }),
    "5.kerbrec": ride(0.2, inStudy("P2", "practice", 0, { practice: true })),
  });
  await analyze(cwd, ".", "--report", "r.html");
  const table = textOf(cwd, "r.html")
    .match(/<table>.*?<\/table>/g)
    .find((each) => each.includes(">Condition<"));
  const cellsOf = (row) =>
    row.split(/<\/t[dh]>/).map((cell) =>
      cell
        .replace(/<[^>]*>/g, " ")
        .replace(/ +/g, " ")
        .trim(),
    );
  const [titles, ...rows] = table.split("</tr>").slice(0, -1).map(cellsOf);
  const column = (title) => rows.map((row) => row[titles.indexOf(title)]);
  expect(column("Condition")).toEqual(["● near", "● far"]);
  expect(column("Least passing distance (m)")).toEqual(["0.70 ± 0.28, n = 2", "2.00 n = 1"]);
  expect(column("Answer: fear")).toEqual(["–", "1.00 n = 1"]);
});

test("it warns of a trial that counts twice, and of a condition that changed between participants", SLOW, async () => {
  const plan = (speed) =>
    `{version: 1, name: S, conditions: [{id: a, scenario: close-pass, duration: 0.2, parameters: {speed: ${speed}}}]}`;
  const cwd = scratchFolder();
  for (const [participant, speed] of [
    ["P1", 4],
    ["P2", 4],
    ["P3", 6],
  ]) {
    writeFileSync(join(cwd, "s.study.yaml"), plan(speed));
    await runCli(["study", "s.study.yaml", "--participant", participant, "--simulate"], { cwd });
  }
  copyFileSync(join(cwd, "s-data/P1/01-a-attempt1.kerbrec"), join(cwd, "copy.kerbrec"));
  const { status, stderr } = await analyze(cwd, "s-data", "s-data/P2", "copy.kerbrec");
  expect([status, ...stderr.trim().split("\n")]).toEqual([
    0,
    expect.stringMatching(/P3.*the condition "a" differs from .*P1/),
    expect.stringMatching(/copy.kerbrec: is trial 1 of P1, and so is/),
  ]);
});

test("no output replaces a recording, and a mistyped name empties no table", SLOW, async () => {
  const cwd = scratchFolder({ "a.kerbrec": FIXTURE, "b.kerbrec": FIXTURE, "t.csv": "earlier" });
  for (const args of [
    ["a.kerbrec", "--csv", "b.kerbrec"],
    ["a.kerbrec", "--report", "./a.kerbrec"],
    ["c.kerbrec", "--csv", "t.csv"],
  ]) {
    expect((await analyze(cwd, ...args)).status).toBe(2);
  }
  expect(["a.kerbrec", "b.kerbrec"].map((name) => readFileSync(join(cwd, name)))).toEqual([FIXTURE, FIXTURE]);
  expect(textOf(cwd, "t.csv")).toBe("earlier");
});

test.runIf(existsSync("/dev/full"))("a full disk is a failure", SLOW, async () => {
  const cwd = scratchFolder({ "a.kerbrec": FIXTURE });
  for (const flag of ["--csv", "--trajectories", "--fcd-output"]) {
    const { status, stderr } = await analyze(cwd, "a.kerbrec", flag, "/dev/full");
    expect([status, stderr]).toEqual([1, expect.stringContaining("no space left")]);
  }
});

test("UTC counts on from the last tie, as after a pause", () => {
  const header = headerWith({ begin: 10 });
  const clock = utcClockOf({ header, clock: [{ time: 12, utc: "2026-01-01T00:01:00.000Z" }] });
  expect([11.99, 12, 13.5].map(clock)).toEqual(
    ["00:01.990", "01:00.000", "01:01.500"].map((end) => `2026-01-01T00:${end}Z`),
  );
});

describeWith(["sumo", "xmllint"], "trajectories as FCD", () => {
  test("are valid, and say what the run itself wrote", SLOW, async () => {
    const cwd = scratchFolder();
    const outputs = ["--record", "a.kerbrec", "--fcd-output", "live.xml", "--fcd-persons", "all"];
    await runCli(["simulate", "roundabout", "--autopilot", "--end", 5, ...outputs], { cwd });
    await analyze(cwd, "a.kerbrec", "--fcd-output", "later.xml", "--fcd-persons", "all");
    await analyze(cwd, "a.kerbrec", "--fcd-output", "plain.xml");
    execFileSync("xmllint", ["--noout", "--schema", join(sumoHome, "data/xsd/fcd_file.xsd"), "plain.xml"], {
      cwd,
      stdio: "pipe",
    });
    const elementsOf = (name) =>
      textOf(cwd, name)
        .split("<timestep")
        .flatMap((step) => step.split("\n").slice(1).sort())
        .filter((line) => line.includes(" id="));
    const [live, later] = ["live.xml", "later.xml"].map(elementsOf);
    const NUMBER = /"(-?\d+\.\d+)"/g;
    const numbersOf = (lines) => [...lines.join().matchAll(NUMBER)].map(([, text]) => Number(text));
    expect(live.length).toBeGreaterThan(500);
    expect(later.join().replace(NUMBER, "")).toBe(live.join().replace(NUMBER, ""));
    const expected = numbersOf(live);
    expect(numbersOf(later).filter((value, at) => Math.abs(value - expected[at]) > 0.011)).toEqual([]);
  });
});

test("any number of jobs gives the same bytes, warnings and faults, in the same order", SLOW, async () => {
  const cwd = scratchFolder();
  const [, , ...chunks] = await chunksOf(FIXTURE);
  const flipped = (at) => FIXTURE.with(at, FIXTURE[at] ^ 4);
  const kinds = [
    FIXTURE,
    overtaking({ header: inStudy("P1", "near", 1), result: {} }),
    FIXTURE.subarray(0, chunks.at(-5).offset + 9),
    flipped(chunks[3].offset + 30),
    flipped(chunks[0].offset - 30),
    FIXTURE.subarray(0, 60),
    readFileSync("test/stored/version-2/ride.kerbrec"),
  ];
  const names = [...kinds, ...kinds, ...kinds].map((bytes, at) => {
    writeFileSync(join(cwd, `${at}.kerbrec`), bytes);
    return `${at}.kerbrec`;
  });
  const outputs = ["csv", "encounters", "events", "sections", "trajectories", "report"];
  const [alone, ...shared] = await Promise.all(
    [1, 2, 3].map(async (jobs) => {
      const files = outputs.flatMap((name) => [`--${name}`, `${name}-${jobs}`]);
      const printed = await analyze(cwd, ...names, resolve("test/stored/journals"), ...files, "--jobs", jobs);
      return { ...printed, files: outputs.map((name) => textOf(cwd, `${name}-${jobs}`)) };
    }),
  );
  expect(alone.status).toBe(2);
  for (const said of [
    "16.kerbrec: is incomplete",
    "17.kerbrec: is damaged within",
    "is not whole; lateral",
    "19.kerbrec",
  ])
    expect(alone.stderr).toContain(said);
  expect(shared).toEqual([alone, alone]);
});
