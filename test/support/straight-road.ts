import { loadTexts } from "./scenarios.ts";

/** A SUMO net of one eastbound lane along y = 0, which climbs `rise` metres. */
export const straightNet = (length = 2000, rise = 0) => `<net version="1.9">
  <location netOffset="0,0" convBoundary="0,0,${length},0" origBoundary="0,0,${length},0" projParameter="!"/>
  <edge id="road" from="A" to="B" priority="1">
    <lane id="road_0" index="0" speed="13.89" length="${length}" shape="0,0,0 ${length},0,${rise}"/>
  </edge>
  <junction id="A" type="dead_end" x="0" y="0" incLanes="" intLanes="" shape="0,1.6 0,-1.6"/>
  <junction id="B" type="dead_end" x="${length}" y="0" incLanes="road_0" intLanes="" shape="${length},-1.6 ${length},1.6"/>
</net>`;

/** That road with nobody on it, and a rider who starts at (20, 0), facing east. */
export async function emptyRoad({ rise = 0, speed = 0, start = {}, ...rider } = {}) {
  const scenario = await loadTexts({ "road.net.xml": straightNet(2000, rise) });
  return {
    ...scenario,
    demand: { ...scenario.demand, random: [] },
    rider: { ...scenario.rider, start: { x: 20, y: 0, z: rise / 100, heading: 0, speed, ...start }, ...rider },
  };
}
