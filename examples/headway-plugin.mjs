// A plugin: kerbside simulate town --autopilot --end 120 --plugin examples/headway-plugin.mjs

/** Metres to the nearest front within 2 m of the line straight ahead of `from`, or null. */
function headway(simulation, from) {
  const [cos, sin] = [Math.cos(from.heading), Math.sin(from.heading)];
  const distances = simulation
    .roadUsers()
    .filter(({ x, y }) => Math.abs((y - from.y) * cos - (x - from.x) * sin) < 2)
    .map(({ x, y }) => (x - from.x) * cos + (y - from.y) * sin)
    .filter((distance) => distance > 0);
  return distances.length > 0 ? Math.min(...distances) : null;
}

/** @type {import("kerbside").Plugin} */
export default {
  sensors: {
    headway: ({ simulation, robot }) => ({ metres: headway(simulation, robot) }),
  },
  systems: [
    {
      name: "tailgating",
      period: 1,
      run(simulation) {
        const rider = simulation.rider();
        if (rider && (headway(simulation, rider) ?? Infinity) < 8) simulation.call("world", "mark_event", "tailgating");
      },
    },
  ],
};
