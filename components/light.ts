export const lightSchemas = {} as const;
