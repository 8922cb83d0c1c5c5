/**
 * Calls `stop` on the first SIGINT or SIGTERM, so that everything closes in order. A second one ends the process the
 * usual way. Returns a way to stop listening.
 */
export function onInterrupt(stop: () => unknown): () => void {
  const forget = (): void => {
    process.off("SIGINT", handle).off("SIGTERM", handle);
  };
  const handle = (): void => {
    forget();
    stop();
  };
  process.on("SIGINT", handle).on("SIGTERM", handle);
  return forget;
}
