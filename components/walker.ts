export const walkerSchemas = {} as const;
