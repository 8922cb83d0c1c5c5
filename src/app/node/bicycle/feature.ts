import type { Feature } from "../feature.ts";

// TODO: not built yet.
export const bicycleFeature: Feature<object> = { options: () => [], attach: async () => {} };
