/**
 * How a driver follows whatever is ahead. Traffic asks nothing else about that, so another model is another object of
 * this kind. Gaps are metres beyond the one that the driver keeps when standing; `decel` is in m/s², `headway` in seconds.
 */
export interface CarFollowingModel {
  /** The acceleration that a driver wishes for. */
  acceleration(
    follower: Follower,
    gap: number,
    leaderSpeed: number,
    leaderAcceleration: number,
    headway: number,
  ): number;
  /** The highest speed at which a driver accepts a gap. */
  safeSpeed(gap: number, leaderSpeed: number, decel: number, headway: number): number;
  /** Its inverse: how fast a leader must be for a driver at `speed` to accept the gap. */
  leastLeaderSpeed(gap: number, speed: number, decel: number, headway: number): number;
}

export interface Follower {
  /** m/s. */
  readonly speed: number;
  /** m/s²: the braking that they plan with, and the most that they use outside an emergency. */
  readonly comfort: number;
  readonly decel: number;
  /** Seconds in which they close most of the gap to the speed that they want. */
  readonly response: number;
}
