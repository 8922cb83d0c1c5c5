import { setFlagsFromString } from "node:v8";

/** Bytes of code that a function runs between two looks of V8's optimiser at it. */
const BUDGET = { usual: 67_584, atStart: 250_000 };
const START_MS = 3000;

/**
 * Most of what builds a map runs once. Optimising it takes 0.35 s of a core that the browser needs just then, and ends too
 * late to pay. Only Node 20's V8 has this setting.
 */
export function optimiseLessAtStart(): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString(`--interrupt-budget=${BUDGET.atStart}`);
  setTimeout(() => setFlagsFromString(`--interrupt-budget=${BUDGET.usual}`), START_MS).unref();
}
