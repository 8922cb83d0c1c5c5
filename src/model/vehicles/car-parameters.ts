/** Metres. */
export const CAR_WHEELBASE = 2.7;
export const CAR_FRONT_OVERHANG = 0.85;
