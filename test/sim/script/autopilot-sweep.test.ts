import { describe, expect, it } from "vitest";
import { SLOW } from "../../support/tiers.ts";
import { ride, STREET, scenarioWith } from "./support.ts";

// The rider's line is at y = -2.3, and the middle of its lane at -1.6.
const FROM_REST = { start: [40, -2.3], heading: 90, finish: [75, -2] };

/** Rides to the finish, and has touched nothing on the way. */
async function rideClear(keys, seconds = 40) {
  const run = ride(await scenarioWith({ rider: FROM_REST, ...keys }), { seconds });
  expect(run.eventsOf("collision")).toEqual([]);
  expect(run.eventsOf("end")).toMatchObject([{ text: "the rider reached the finish" }]);
  return run;
}

const standing = (id, x, y) => ({
  id,
  type: "pedestrian",
  path: [
    [x - 0.2, y],
    [x, y],
  ],
});

describe("the autopilot's body", () => {
  it("clears the corner of a waiting vehicle with its rear wheel too", async () => {
    const roads = [{ ...STREET[0], laneWidth: 3.5 }];
    const rider = { ...FROM_REST, start: [15, -2.6] };
    const actors = [{ id: "car", start: [50, -1.6], route: ["main"] }];
    await rideClear({ roads, rider, actors, triggers: [{ time: 0.1, do: [{ stop: "car" }] }] });
  });

  it("does not come back in across a vehicle that moves off beside it", SLOW, async () => {
    const at = [55, -1.6];
    const actors = [{ id: "hgv", type: "lorry", start: at, route: ["main"], stops: [{ at }], speed: 1, reacts: false }];
    const triggers = [{ at: [51, 0.5], radius: 1.5, do: [{ resume: "hgv" }] }];
    const { eventsOf } = await rideClear({ actors, triggers }, 60);
    expect(eventsOf("trigger").length).toBeGreaterThan(1);
  });

  it("does not turn into a car that stands between it and its line", async () => {
    const roads = [{ ...STREET[0], laneWidth: 5 }];
    const rider = { ...FROM_REST, start: [40, -0.1], finish: [75, -4] };
    await rideClear({ roads, rider, traffic: { parked: [{ at: [43.5, -1.9], heading: 90 }] } });
  });

  it("backs up no further than there is room", async () => {
    const parked = [{ at: [43.1, -2.6] }];
    const { tracks } = await rideClear({ traffic: { parked }, actors: [standing("behind", 36.5, -2.3)] });
    expect(Math.min(...tracks.rider.map(({ x }) => x))).toBeLessThan(39.8);
  });

  it("takes the other way round where the usual side is shut", async () => {
    const parked = [{ at: [47, -2.3] }, { at: [45.5, -0.1], heading: 90 }, { at: [45.5, 2.1], heading: 90 }];
    const { tracks } = await rideClear({ traffic: { parked } });
    expect(Math.min(...tracks.rider.map(({ y }) => y))).toBeLessThan(-3.5);
  });

  it("leaves its course where no line beside it leads round", SLOW, async () => {
    await rideClear({ traffic: { parked: [{ type: "bus", at: [46, -2.3], heading: 0 }] } }, 70);
  });

  it("does not take a person who stands before a junction for a queue", async () => {
    const roads = [
      {
        id: "main",
        points: [
          [0, 0],
          [200, 0],
        ],
      },
      {
        id: "side",
        points: [
          [62, -50],
          [62, 50],
        ],
        priority: 1,
      },
    ];
    await rideClear({ roads, actors: [standing("person", 47, -2.3)] });
  });

  it.each([true, false])(
    "is no quicker than its reaction for someone who runs out, with reacts: %s",
    async (reacts) => {
      const rider = { ...FROM_REST, startSpeed: 5, autopilot: { reaction: 1.5 } };
      const actors = [
        {
          ...standing("child", 60, -2.3),
          path: [
            [60, -3.5],
            [60, -2.3],
          ],
          speed: 3,
          startSpeed: 3,
          reacts,
        },
      ];
      const triggers = [{ at: [54, -2.3], radius: 0.5, do: [{ spawn: "child" }] }];
      const { tracks, eventsOf } = ride(await scenarioWith({ rider, actors, triggers }), { seconds: 6 });
      const [{ time }] = eventsOf("collision");
      expect(Math.min(...tracks.rider.filter((state) => state.time < time).map(({ speed }) => speed))).toBeGreaterThan(
        4.9,
      );
    },
  );
});
