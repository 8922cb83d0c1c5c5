import { loadTexts } from "../../support/scenarios.ts";

/** A main road from west to east with a pavement, joined by a side road from the south at a light. */
export const NET = `<?xml version="1.0" encoding="UTF-8"?>
<net version="1.9">
  <location netOffset="0,0" projParameter="!"/>
  <edge id=":C_0" function="internal"><lane id=":C_0_0" index="0" speed="10" length="10" shape="-5,-1.6 5,-1.6"/></edge>
  <edge id=":C_1" function="internal"><lane id=":C_1_0" index="0" speed="6" length="3" shape="1.6,-8 2,-5"/></edge>
  <edge id=":C_2" function="internal"><lane id=":C_2_0" index="0" speed="6" length="4.5" shape="2,-5 5,-1.6"/></edge>
  <edge id="west" from="W" to="C" name="Mühlenstraße">
    <lane id="west_0" index="0" allow="pedestrian" width="2" speed="13" length="95" shape="-100,-4.2 -5,-4.2"/>
    <lane id="west_1" index="1" disallow="pedestrian" speed="13" length="95" shape="-100,-1.6 -5,-1.6"/>
  </edge>
  <edge id="south" from="S" to="C"><lane id="south_0" index="0" speed="13" length="92" shape="1.6,-100 1.6,-8"/></edge>
  <edge id="east" from="C" to="E"><lane id="east_0" index="0" speed="13" length="95" shape="5,-1.6 100,-1.6"/></edge>
  <tlLogic id="L" type="static" programID="0" offset="0">
    <phase duration="20" state="Gr"/><phase duration="3" state="yr"/>
    <phase duration="20" state="rG"/><phase duration="3" state="ry"/>
  </tlLogic>
  <junction id="C" type="traffic_light" x="0" y="0" incLanes="south_0 west_0 west_1" intLanes=":C_2_0 :C_0_0">
    <request index="0" response="10" foes="10"/><request index="1" response="00" foes="01"/>
  </junction>
  <junction id="W" type="dead_end" x="-100" y="0" incLanes=""/>
  <junction id="S" type="dead_end" x="0" y="-100" incLanes=""/>
  <junction id="E" type="dead_end" x="100" y="0" incLanes="east_0"/>
  <connection from="west" to="east" fromLane="1" toLane="0" via=":C_0_0" tl="L" linkIndex="0" dir="s" state="O"/>
  <connection from="south" to="east" fromLane="0" toLane="0" via=":C_1_0" tl="L" linkIndex="1" dir="r" state="o"/>
  <connection from=":C_0" to="east" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_1" to="east" fromLane="0" toLane="0" via=":C_2_0" dir="r" state="m"/>
  <connection from=":C_2" to="east" fromLane="0" toLane="0" dir="r" state="M"/>
</net>
`;

export const scenarioTexts = ({ routes = "", additional = "", options = "", net = NET } = {}) => ({
  "a.sumocfg": `<configuration>
    <net-file value="a.net.xml"/><route-files value="a.rou.xml"/><additional-files value="a.add.xml"/>${options}
  </configuration>`,
  "a.net.xml": net,
  "a.rou.xml": `<routes>\n${routes}</routes>`,
  "a.add.xml": `<additional>\n${additional}</additional>`,
});

export const loadWith = (parts, overrides = {}) => loadTexts(scenarioTexts(parts), overrides);

export const byId = (list, id) => list.find((item) => item.id === id);
