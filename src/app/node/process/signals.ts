/** Under npm or `timeout` one Ctrl-C arrives twice, moments apart. */
const ECHO_MS = 1000;
/** SIGHUP says that the terminal has closed, on Windows too. SIGBREAK is Windows' Ctrl-Break. */
const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"];

function listen(signals: NodeJS.Signals[], handler: () => void): () => void {
  for (const signal of signals) process.on(signal, handler);
  return () => {
    for (const signal of signals) process.off(signal, handler);
  };
}

/**
 * Calls `stop` on the first signal to end, so that everything closes in order. Another, a second or more later, ends
 * the process the usual way, unless it is a hang-up: nobody is losing patience then. Returns a way to stop listening.
 */
export function onInterrupt(stop: () => unknown): () => void {
  const forget = listen(SIGNALS, () => {
    listen(["SIGHUP"], () => {});
    const stopIgnoring = listen(SIGNALS, () => {});
    setTimeout(stopIgnoring, ECHO_MS).unref();
    forget();
    stop();
  });
  return forget;
}
