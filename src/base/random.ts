import Alea from "alea";

/** Uniform in [0, 1). It is also a source for `d3-random`. */
export type Random = () => number;

/** One stream for each purpose, so that drawing more for one leaves the others as they were. */
export function randomStream(seed: number, purpose: string): Random {
  return Alea(seed, purpose);
}
