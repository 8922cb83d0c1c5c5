export const scriptSchemas = {} as const;
