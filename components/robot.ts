export const robotSchemas = {} as const;
