/** Metres. Whoever is taller or shorter is scaled from this. */
export const FIGURE_HEIGHT = 1.74;

/** A person's proportions, in metres at `FIGURE_HEIGHT`. */
export interface Physique {
  /** The shin is as long as the thigh, and the forearm as the upper arm. */
  thigh: number;
  upperArm: number;
  /** From the spine to a shoulder. */
  shoulder: number;
  /** From the shoulders up to the middle of the head. */
  neck: number;
  /** As shares of an adult's. */
  head: number;
  trunkDepth: number;
  /** How much the arms swing and the feet lift. */
  bounce: number;
}

export const ADULT: Physique = {
  thigh: 0.42,
  upperArm: 0.28,
  shoulder: 0.175,
  neck: 0.2,
  head: 1,
  trunkDepth: 1,
  bounce: 1,
};

/** Five and a half heads tall where an adult is seven and a half, with short limbs, narrow shoulders and hardly a neck. */
export const CHILD: Physique = {
  thigh: 0.383,
  upperArm: 0.255,
  shoulder: 0.16,
  neck: 0.215,
  head: 1.38,
  trunkDepth: 1.12,
  bounce: 1.35,
};
