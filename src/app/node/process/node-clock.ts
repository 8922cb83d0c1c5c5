import type { HostClock } from "../../ride/pacer.ts";

export const nodeClock: HostClock = {
  nowMs: () => performance.now(),
  later(callback, ms) {
    if (ms > 0) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    }
    // A timer waits at least a millisecond, which would slow lock step and runs at full speed.
    const immediate = setImmediate(callback);
    return () => clearImmediate(immediate);
  },
};
