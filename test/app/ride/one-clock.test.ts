import { afterEach, expect, it, vi } from "vitest";
import { utcClockOf } from "../../../src/app/commands/analyze/utc-clock.ts";
import { Audience } from "../../../src/app/ride/audience.ts";
import { followHead } from "../../../src/app/ride/follow-head.ts";
import { MemorySink } from "../../../src/app/ride/memory-sink.ts";
import { recordRide } from "../../../src/app/ride/record-ride.ts";
import { Ride } from "../../../src/app/ride/ride.ts";
import { headFrom, VIEWPOINTS } from "../../../src/model/frames/head.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { openBytes } from "../../support/recordings.ts";
import { emptyRoad } from "../../support/straight-road.ts";

const newRide = async () => new Ride(await emptyRoad(), { settings: { rider: true } });
afterEach(() => void vi.useRealTimers());

it("utc is the wall clock's at an event, and within 2 ms at any tick, through stalls and a clock that is set", async () => {
  const [ride, sink] = [await newRide(), new MemorySink()];
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  await recordRide(ride, () => sink);
  const walls = [36, 0, 0, 0, 4, 11, 10, 11, 9, 12, 10, 500, 10, 10].map((wait, tick) => {
    vi.advanceTimersByTime(wait);
    if (tick === 12) vi.setSystemTime(Date.now() - 60_000);
    riderInbox(ride.world).bell = tick === 5 || tick === 7;
    ride.step();
    return Date.now();
  });
  await ride.finish("done");
  const recording = await openBytes(sink.bytes());
  const errors = walls.map((wall, tick) => Math.abs(Date.parse(utcClockOf(recording)(tick / 100)) - wall));
  expect(recording.events).toHaveLength(2);
  expect([errors[5], errors[7]]).toEqual([0, 0]);
  expect(Math.max(...errors)).toBeLessThanOrEqual(2);
});

it("the head is that of the likeliest rider's page, and goes with it", async () => {
  const [ride, audience] = [await newRide(), new Audience({ type: "hello" })];
  followHead(ride, audience);
  const [first, second, third] = [1, 2, 3].map(() => audience.join({ send() {} }));
  const tell = (seat, viewpoint, yaw) => {
    seat.receive({ type: "head", head: { ...headFrom(() => 0), viewpoint: VIEWPOINTS.indexOf(viewpoint), yaw } });
    return riderInbox(ride.world).head?.yaw;
  };
  expect([tell(first, "chase", 1), tell(second, "rider", 2), tell(third, "rider", 3)]).toEqual([1, 2, 2]);
  expect([tell(first, "headset", 4), tell(second, "rider", 5)]).toEqual([4, 4]);
  third.receive({ type: "controls", power: 1, brake: 0, steer: 0 });
  expect([tell(third, "top", 6), tell(first, "headset", 7)]).toEqual([6, 6]);
  third.leave();
  expect(riderInbox(ride.world).head).toBeUndefined();
});
