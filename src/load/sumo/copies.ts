import type { XmlElement } from "./xml-element.ts";

const FREE_PER_ELEMENT = 100;
const MAX_COPIES = 2_000_000;
/** A vehicle type takes as much memory and time as so many other copies. */
export const TYPE_WEIGHT = 20;

/**
 * Counts what elements multiply without spelling it out, such as the laps of a route or the members of a distribution
 * of distributions, so that a small file cannot fill the memory.
 */
export class Copies {
  private count = 0;

  /** Call it before making them. */
  allow(element: XmlElement, count: number, weight = 1): void {
    this.count += Math.max(0, count - FREE_PER_ELEMENT) * weight;
    if (this.count > MAX_COPIES) element.fail(`brings what the files repeat over the limit of ${MAX_COPIES} copies`);
  }
}
