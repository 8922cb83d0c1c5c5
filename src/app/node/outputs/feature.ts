import type { Feature } from "../feature.ts";

// TODO: not built yet.
export const outputsFeature: Feature<object> = { options: () => [], attach: async () => {} };
