const GESTURES = ["keydown", "pointerup", "touchend"];
const RETRY_MS = 500;

/** Resumes a context that the browser holds back or interrupts, as soon as it may. Returns a way to stop. */
export function keepPlaying(context: AudioContext): () => void {
  const listening = new AbortController();
  const resume = (): void => {
    // A refusal is tried again.
    if (context.state !== "running") context.resume().catch(() => {});
  };
  // Safari resumes only from within a gesture. A gamepad's button and the end of an interruption send no event.
  for (const gesture of GESTURES) addEventListener(gesture, resume, { capture: true, signal: listening.signal });
  const retry = setInterval(resume, RETRY_MS);
  return () => {
    listening.abort();
    clearInterval(retry);
  };
}
