import { LIGHT_OFF } from "../../../components/light.ts";
import { defineResource } from "../../base/ecs/world.ts";
import type { LightIndex } from "../../model/network/network.ts";
import { lightEntities } from "../../sim/lights/controller.ts";
import type { World } from "../../sim/world/world.ts";
import type { XmlQueue } from "./xml-queue.ts";

/** SUMO's name for the program of a light that is set from outside. */
const OUTSIDE = { programId: "online", phase: 0 };
const ASCII = new TextDecoder();

/** The letters as last written. None is 0, so every light is written at the start. */
const writtenLetters = defineResource((world: World) => new Uint8Array(world.signals.letters.length));

function runningPhase(world: World, light: LightIndex): typeof OUTSIDE {
  if (!world.settings.builtInTraffic) return OUTSIDE;
  const { Light } = world.components;
  const entity = lightEntities(world)[light];
  if (Light.held[entity] !== "") return OUTSIDE;
  if (Light.program[entity] === LIGHT_OFF) return { programId: "off", phase: 0 };
  const program = world.scenario.network.lights[light].programs[Light.program[entity]];
  return program ? { programId: program.id, phase: Light.phase[entity] } : OUTSIDE;
}

/** A `tlsState` for each light whose signals differ from those last written. */
export function writeLightChanges(queue: XmlQueue, world: World): void {
  const { offsets, letters } = world.signals;
  const { lights } = world.scenario.network;
  const written = writtenLetters(world);
  for (let light = 0; light < lights.length; light++) {
    let signal = offsets[light];
    while (signal < offsets[light + 1] && letters[signal] === written[signal]) signal++;
    if (signal === offsets[light + 1]) continue;
    const state = letters.subarray(offsets[light], offsets[light + 1]);
    written.set(state, offsets[light]);
    const { programId, phase } = runningPhase(world, light);
    queue
      .markup("    <tlsState")
      .number("time", world.time)
      .text("id", lights[light].id)
      .text("programID", programId)
      .number("phase", phase, 0)
      .text("state", ASCII.decode(state))
      .markup("/>\n");
  }
}
