import type { Feature } from "../feature.ts";

// TODO: not built yet.
export const recordingFeature: Feature<object> = { options: () => [], attach: async () => {} };
