import * as F from "./finishes.ts";
import { slices } from "./measurements.ts";
import type { Point, Sculpt } from "./sculpt.ts";

/** How far lamps and plates stand off the body, in metres: enough not to flicker. */
export const PROUD = 0.006;

/** A number plate, which faces forward (1) or back (-1). Its marks are bars: they read as letters from the saddle. */
export function addNumberPlate(sculpt: Sculpt, x: number, facing: number, z: number): void {
  sculpt.plate(x + facing * PROUD, facing, [-0.27, 0.27], [z - 0.01, z + 0.12], F.PLASTIC);
  sculpt.plate(x + 2 * facing * PROUD, facing, [-0.26, 0.26], [z, z + 0.11], F.WHITE);
  for (const y of [-0.2, -0.09, -0.03, 0.07, 0.13, 0.19]) {
    sculpt.plate(
      x + 3 * facing * PROUD,
      facing,
      [facing * y - 0.018, facing * y + 0.018],
      [z + 0.022, z + 0.088],
      F.TRIM,
    );
  }
}

/** A seat whose occupant has the hips at this point. */
export function addSeat(sculpt: Sculpt, [x, y, z]: Point): void {
  sculpt.box([x + 0.15, y, z - 0.14], [0.52, 0.48, 0.14], F.TRIM);
  const back = slices(z - 0.1, 0.09, 0.33, x - 0.18, z + 0.5, 0.07, 0.29, x - 0.31, z + 0.55, 0, 0, x - 0.32);
  sculpt.stack(back, F.TRIM, 4, y);
  sculpt.ball([x - 0.3, y, z + 0.66], [0.06, 0.14, 0.09], F.TRIM, 6);
}
