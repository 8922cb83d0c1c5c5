import type { CarFollowingModel } from "./model.ts";

/** Below this speed, in m/s, an approach ends in a stop, and does not creep on for ever. */
const CREEP = 0.06;

/** The speed from which, after `headway` seconds, one still stops behind a leader that brakes just as hard. */
function safeSpeed(gap: number, leaderSpeed: number, decel: number, headway: number): number {
  const lag = decel * headway;
  return Math.sqrt(Math.max(0, lag * lag + leaderSpeed * leaderSpeed + 2 * decel * gap)) - lag;
}

/** Tracks Krauss' safe speed: its own rate of change, plus a correction that fades the difference out. */
export const krauss: CarFollowingModel = {
  safeSpeed,
  leastLeaderSpeed: (gap, speed, decel, headway) =>
    Math.sqrt(Math.max(0, speed * speed + 2 * decel * (speed * headway - gap))),
  acceleration({ speed, comfort, decel, response }, gap, leaderSpeed, leaderAcceleration, headway) {
    if (gap <= 0.005 && leaderSpeed < CREEP) return speed > 0 ? -decel : 0;
    const safe = Math.max(0, safeSpeed(gap + CREEP * headway, leaderSpeed, comfort, headway));
    const drift = (comfort * (leaderSpeed - speed) + leaderSpeed * leaderAcceleration) / (safe + comfort * headway);
    return drift + (safe - speed) / response;
  },
};
