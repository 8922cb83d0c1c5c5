export const bicycleSchemas = {} as const;
