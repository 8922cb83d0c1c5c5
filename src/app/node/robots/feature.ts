import type { Feature } from "../feature.ts";

// TODO: not built yet.
export const robotsFeature: Feature<object> = { options: () => [], attach: async () => {} };
