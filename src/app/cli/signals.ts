/** Under npm or `timeout` one Ctrl-C arrives twice, moments apart. */
const ECHO_MS = 1000;

function listen(handler: () => void): () => void {
  process.on("SIGINT", handler).on("SIGTERM", handler);
  return () => void process.off("SIGINT", handler).off("SIGTERM", handler);
}

/**
 * Calls `stop` on the first SIGINT or SIGTERM, so that everything closes in order. Another, a second or more later, ends
 * the process the usual way. Returns a way to stop listening.
 */
export function onInterrupt(stop: () => unknown): () => void {
  const forget = listen(() => {
    const stopIgnoring = listen(() => {});
    setTimeout(stopIgnoring, ECHO_MS).unref();
    forget();
    stop();
  });
  return forget;
}
