/** Speeds are in m/s, except where people read or write them. */
export const KMH_PER_MS = 3.6;
