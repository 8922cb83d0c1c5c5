export const fellowSchemas = {} as const;
