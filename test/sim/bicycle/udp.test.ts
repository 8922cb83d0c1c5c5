import { createSocket } from "node:dgram";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { openRide } from "../../../src/app/node/open-ride.ts";
import { compassFromHeading } from "../../../src/base/geometry/angles.ts";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { realBicycle } from "../../../src/sim/bicycle/real-bicycle.ts";
import { freePort, scratchFolder, startCli } from "../../support/cli.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";
import { straightNet } from "../../support/straight-road.ts";
import { SLOW } from "../../support/tiers.ts";

function sender() {
  const socket = createSocket("udp4");
  onTestFinished(() => void socket.close());
  return (port, bytes) => new Promise((sent) => socket.send(bytes, port, "127.0.0.1", sent));
}

describeWith(["shared"], "a recorded ride over UDP", () => {
  it("gives the positions and headings of the original client", SLOW, async () => {
    const bicyclePort = await freePort();
    const scenario = await load(sharedPath("evi/example-intersection.net.xml"), { vehicle: "bicycleInterface" });
    const ride = await openRide(scenario, { settings: { rider: true } }, { flags: { bicyclePort } });
    onTestFinished(() => ride.finish("done"));
    ride.step();
    const send = sender();
    const seen = new Map();
    for (const line of readFileSync(sharedPath("bicycle/ride.csv"), "utf8").trim().split("\n").slice(1)) {
      const [time, ...values] = line.split(",").map(Number);
      await send(bicyclePort, Buffer.from(Float64Array.from(values).buffer));
      do {
        await setImmediate();
        ride.step();
      } while (realBicycle(ride.world).link.readings.pose.length === 0);
      // At the two rows that are checked, the rider is given time to arrive.
      for (let tick = time === 30 || time === 45 ? 30 : 4; tick > 0; tick--) ride.step();
      const { x, y, heading } = captureFrame(ride.world).users[0];
      seen.set(time, [x, y, compassFromHeading(heading)]);
    }
    const near = (values) => values.map((value) => expect.closeTo(value, 2));
    expect(seen.get(30)).toEqual(near([12.633, 84.573, 267.5]));
    expect(seen.get(45)).toEqual(near([-1.138, 28.809, 176.99]));
  });
});

it("rides by raw sensors, raises an alarm when they fall silent, and counts rubbish", SLOW, async () => {
  const folder = scratchFolder({ "road.net.xml": straightNet() });
  const [steeringPort, speedPort] = [await freePort(), await freePort()];
  const fcd = join(folder, "fcd.xml");
  const sensors = [
    "--steering-port",
    steeringPort,
    "--speed-port",
    speedPort,
    "--reflectors",
    10,
    "--wheel-diameter",
    1,
  ];
  const cli = startCli([join(folder, "road.net.xml"), "--headless", ...sensors, "--fcd-output", fcd]);
  await cli.ready();
  const send = sender();
  await expect
    .poll(async () => {
      await Promise.all([send(steeringPort, "0.0\n"), send(speedPort, "5.00"), send(speedPort, "fast")]);
      // An alarm says that both were heard; go on until one comes after the last datagram.
      await new Promise((later) => setTimeout(later, 900));
      return cli.output.stderr;
    })
    .toContain("Alarm: Bicycle: the speed sensor has fallen silent");
  cli.child.kill("SIGINT");
  const { status, stderr } = await cli.exited;
  expect([status, stderr]).toEqual([0, expect.stringMatching(/\d+ malformed or flooding bicycle datagrams/)]);
  expect(readFileSync(fcd, "utf8")).toMatch(/id="ego-vehicle"[^>]* speed="1.571"/);
});
