import { SHAPES, type ShapeName } from "../../model/vehicles/kinds.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches, Model } from "./batches.ts";
import { VAN } from "./car-models.ts";
import { putCargoCyclist, putCyclist, putEbikeRider, putMotorcyclist, putScooterRider } from "./cyclists.ts";
import {
  DISTANT_CARGO_BIKE,
  DISTANT_CHILD,
  DISTANT_CYCLIST,
  DISTANT_SCOOTER,
  DISTANT_WALKER,
} from "./distant-models.ts";
import type { SingleLamps } from "./glows.ts";
import { BUS } from "./heavy-models.ts";
import {
  articulatedBusSections,
  articulatedLorrySections,
  carSections,
  lorrySections,
  railSections,
  type Section,
} from "./layout.ts";
import { putChild, putWalker } from "./on-foot.ts";
import { ADULT, CHILD, type Physique } from "./physique.ts";

/** A person in full view, with whatever they ride. */
export interface FigureModel {
  /** `hidesHead` is for a rider whose eyes may move about inside it. */
  put(batches: Batches, user: Appearance, hidesHead: boolean): void;
  distant: Model;
  /** Metres below which the distant model would be too thin to see. */
  leastLength?: number;
  /** Where they are not an adult's, or a bicycle's. */
  physique?: Physique;
  lamps?: SingleLamps;
}

/** A vehicle with more than two wheels. `variety` is any whole number, and picks among bodies. */
export interface SectionedModel {
  sections(length: number, height: number, variety: number): Section[];
}

/** How each kind of road user is drawn. */
export const MODELS = {
  car: { sections: carSections },
  van: { sections: (length) => [{ model: VAN, span: [0, length] }] },
  lorry: { sections: lorrySections },
  bus: { sections: (length) => [{ model: BUS, span: [0, length] }] },
  tram: { sections: (length) => railSections(length, 7.5) },
  train: { sections: (length) => railSections(length, 13) },
  motorcycle: { put: putMotorcyclist, distant: DISTANT_CYCLIST },
  bicycle: { put: putCyclist, distant: DISTANT_CYCLIST },
  pedestrian: { put: putWalker, distant: DISTANT_WALKER, leastLength: 0.28 },
  articulatedLorry: { sections: articulatedLorrySections },
  articulatedBus: { sections: articulatedBusSections },
  child: { put: putChild, distant: DISTANT_CHILD, leastLength: 0.22, physique: CHILD },
  ebike: { put: putEbikeRider, distant: DISTANT_CYCLIST },
  cargoBike: { put: putCargoCyclist, distant: DISTANT_CARGO_BIKE, lamps: { setBack: 0.24, front: 0.7, rear: 0.71 } },
  escooter: { put: putScooterRider, distant: DISTANT_SCOOTER, lamps: { setBack: 0.22, front: 0.98, rear: 0.24 } },
} satisfies Record<ShapeName, FigureModel | SectionedModel>;

const BY_CODE = SHAPES.map((name) => MODELS[name]);

/** A code from a later version is drawn as a car. */
export function modelOf(shape: number): FigureModel | SectionedModel {
  return BY_CODE[shape] ?? MODELS.car;
}

export function physiqueOf(shape: number): Physique {
  const model = modelOf(shape);
  return ("put" in model && model.physique) || ADULT;
}
