export const scriptSchemas = {
  /** Stands where the scenario put it for the whole run, with a pose and on no lane. It is no part of the traffic. */
  Parked: {},
} as const;
