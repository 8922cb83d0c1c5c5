import type { WebSocket } from "ws";

const BEAT_MS = 500;
/** Beats are counted, not seconds, so that a stall of this process is not held against the other end. */
const SILENT_BEATS = 4;
const DEAD_BEATS = 120;

/** A network that drops closes no socket. This tells when the other end falls silent, and when it is heard again. */
export function watchHeartbeat(socket: WebSocket, setReachable: (isReachable: boolean) => void): void {
  let unanswered = 0;
  const hear = (): void => {
    if (unanswered > SILENT_BEATS) setReachable(true);
    unanswered = 0;
  };
  const timer = setInterval(() => {
    if (unanswered === SILENT_BEATS) setReachable(false);
    if (unanswered++ === DEAD_BEATS) socket.terminate();
    else socket.ping();
  }, BEAT_MS);
  socket.on("pong", hear).on("message", hear);
  socket.on("close", () => clearInterval(timer));
}
