import { SHAPES, type ShapeName } from "../../model/vehicles/kinds.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches, Model } from "./batches.ts";
import { VAN } from "./car-models.ts";
import { putCyclist, putMotorcyclist } from "./cyclists.ts";
import { DISTANT_CYCLIST, DISTANT_WALKER } from "./distant-models.ts";
import { BUS } from "./heavy-models.ts";
import {
  articulatedBusSections,
  articulatedLorrySections,
  carSections,
  lorrySections,
  railSections,
  type Section,
} from "./layout.ts";
import { putWalker } from "./on-foot.ts";

/** A person in full view, with whatever they ride. */
export interface FigureModel {
  /** `hidesHead` is for a rider whose eyes may move about inside it. */
  put(batches: Batches, user: Appearance, hidesHead: boolean): void;
  distant: Model;
  /** Metres below which the distant model would be too thin to see. */
  leastLength?: number;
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
  child: { put: putWalker, distant: DISTANT_WALKER, leastLength: 0.24 },
  ebike: { put: putCyclist, distant: DISTANT_CYCLIST },
  cargoBike: { put: putCyclist, distant: DISTANT_CYCLIST },
  escooter: { put: putCyclist, distant: DISTANT_CYCLIST },
} satisfies Record<ShapeName, FigureModel | SectionedModel>;

const BY_CODE = SHAPES.map((name) => MODELS[name]);

/** A code from a later version is drawn as a car. */
export function modelOf(shape: number): FigureModel | SectionedModel {
  return BY_CODE[shape] ?? MODELS.car;
}
