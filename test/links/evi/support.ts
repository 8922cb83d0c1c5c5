import { EviClient } from "../../../src/links/evi/client.ts";
import { decodeEnvelope, encodeEnvelope } from "../../../src/links/evi/codec.ts";

/** 200 m east along y = 0 to a light, then on east or right to the south. */
export const NET = `<net version="1.9">
  <location netOffset="-500000,-5700000" convBoundary="0,-200,410,0" origBoundary="0,0,1,1"
    projParameter="+proj=utm +zone=32 +ellps=WGS84 +datum=WGS84 +units=m +no_defs"/>
  <edge id=":J_0" function="internal">
    <lane id=":J_0_0" index="0" speed="6" length="7.8" shape="200,0 202.5,-0.67 204.33,-2.5 205,-5"/>
  </edge>
  <edge id=":J_1" function="internal"><lane id=":J_1_0" index="0" speed="14" length="10" shape="200,0 210,0"/></edge>
  <edge id="in" from="W" to="J"><lane id="in_0" index="0" speed="14" length="200" shape="0,0 200,0"/></edge>
  <edge id="east" from="J" to="E"><lane id="east_0" index="0" speed="14" length="200" shape="210,0 410,0"/></edge>
  <edge id="south" from="J" to="S"><lane id="south_0" index="0" speed="14" length="195" shape="205,-5 205,-200"/></edge>
  <tlLogic id="light" type="static" programID="0" offset="0">
    <phase duration="4" state="GG"/><phase duration="2" state="yy"/><phase duration="3" state="rr"/>
    <phase duration="1" state="uu"/>
  </tlLogic>
  <junction id="W" type="dead_end" x="0" y="0" incLanes="" intLanes="" shape="0,1.6 0,-1.6"/>
  <junction id="E" type="dead_end" x="410" y="0" incLanes="east_0" intLanes="" shape="410,1.6 410,-1.6"/>
  <junction id="S" type="dead_end" x="205" y="-200" incLanes="south_0" intLanes="" shape="203.4,-200 206.6,-200"/>
  <junction id="J" type="traffic_light" x="205" y="0" incLanes="in_0" intLanes=":J_0_0 :J_1_0"
    shape="200,1.6 210,1.6 210,-1.6 206.6,-5 203.4,-5 200,-1.6">
    <request index="0" response="00" foes="00" cont="0"/><request index="1" response="00" foes="00" cont="0"/>
  </junction>
  <connection from="in" to="south" fromLane="0" toLane="0" via=":J_0_0" tl="light" linkIndex="0" dir="r" state="O"/>
  <connection from="in" to="east" fromLane="0" toLane="0" via=":J_1_0" tl="light" linkIndex="1" dir="s" state="O"/>
  <connection from=":J_0" to="south" fromLane="0" toLane="0" dir="r" state="M"/>
  <connection from=":J_1" to="east" fromLane="0" toLane="0" dir="s" state="M"/>
</net>`;

export const EGO = 552860508;

export const at = (x, y = 0, { speed = 0, angle = 90, edgeId = "", ...rest } = {}) => ({
  position: { x, y, angle, edgeId },
  speed,
  ...rest,
});
export const register = (id, state, type = 3) => ({ register: { id, state, type } });
export const update = (id, state) => ({ update: { id, state } });
export const unregister = (id) => ({ unregister: { id } });
export const vehicleFrame = (...commands) => encodeEnvelope({ vehicle: { commands } });
export const commandsIn = (frames) => frames.flatMap((frame) => decodeEnvelope(frame)?.vehicle?.commands ?? []);

export function newClient(options = {}) {
  const usual = { server: "evi", egoName: "ego-vehicle", egoType: 3, interval: 0.1, nonce: "test" };
  return new EviClient({ ...usual, ...options });
}

/** Keeps the rules of the VCE's server: `death` says what would have ended it. */
export class StrictServer {
  egos = new Set();
  /** Such as "register ego" and "update other". */
  log = [];
  death;
  private nextId = 0;

  answer(frame) {
    const commands = commandsIn([frame]);
    if (commands.length === 0) this.death ??= "a request without commands";
    for (const command of commands) {
      const kind = ["register", "update", "unregister"].find((name) => command[name]);
      const { id } = command[kind];
      this.log.push(`${kind} ${id === EGO ? "ego" : "other"}`);
      if (this.egos.has(id) === (kind === "register")) this.death ??= `${kind} out of turn`;
      if (kind === "register") this.egos.add(id);
      if (kind === "unregister") this.egos.delete(id);
    }
    if (this.egos.size === 0) this.death ??= "the last ego left";
    const frames = [{ vehicle: {} }, { lights: {} }].map((body) => encodeEnvelope({ id: this.nextId++, ...body }));
    return [new Uint8Array(), ...frames];
  }
}
