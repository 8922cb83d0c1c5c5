// TODO: not built yet.
export {};
