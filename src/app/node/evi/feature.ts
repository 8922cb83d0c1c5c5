import type { Feature } from "../feature.ts";

// TODO: not built yet.
export const eviFeature: Feature<object> = { options: () => [], attach: async () => {} };
