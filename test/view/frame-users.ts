import { Shape } from "../../src/model/vehicles/kinds.ts";

/** Length, width and height. */
export const USUAL_SIZES = {
  car: [4.5, 1.8, 1.5],
  van: [5.5, 2, 2.3],
  lorry: [8, 2.4, 3.3],
  bus: [12, 2.5, 3.4],
  tram: [22, 2.4, 3.2],
  train: [67.5, 2.84, 3.75],
  motorcycle: [2.2, 0.9, 1.5],
  bicycle: [1.67, 0.65, 1.7],
  pedestrian: [0.215, 0.478, 1.719],
  articulatedLorry: [16.5, 2.55, 4],
  articulatedBus: [18, 2.5, 3.4],
  child: [0.18, 0.34, 1.22],
  ebike: [1.85, 0.68, 1.8],
  cargoBike: [2.6, 0.7, 1.78],
  escooter: [1.15, 0.55, 1.88],
};

export function frameUser(serial, shape, fields = {}) {
  const [length, width, height] = USUAL_SIZES[shape];
  const still = { x: 0, y: 0, z: 0, heading: 0, pitch: 0, speed: 0, acceleration: 0, steer: 0, lean: 0, signals: 0 };
  return { serial, shape: Shape[shape], colour: 0xb03030, length, width, height, ...still, ...fields };
}

/** A rider at the origin, and `count` road users of every kind who queue in the streets around. */
export function crowdedStreets(count, time = 0) {
  const kinds = Object.keys(USUAL_SIZES);
  const others = Array.from({ length: count }, (_, at) => {
    const kind = at % 5 === 0 ? kinds[(at / 5) % kinds.length] : "car";
    const [street, place] = [at % 20, Math.floor(at / 20)];
    const y = (street % 2 ? 3.5 : 7) + 45 * (Math.floor(street / 2) - 5);
    return frameUser(at + 2, kind, { x: 9 * (place - 20) + 5 * time, y, speed: 5 });
  });
  return [frameUser(1, "bicycle", { x: 5 * time, speed: 5 }), ...others];
}
