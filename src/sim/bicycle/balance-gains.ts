import { inverse, Matrix } from "ml-matrix";
import { TICK_SECONDS } from "../../base/time.ts";
import { stateMatrix, type WhippleMatrices } from "./whipple.ts";

// The rider is a linear-quadratic regulator, which balances any bicycle that can be balanced. Its costs are those of
// squared errors, in radians, and of squared torques, in newton metres.
const STEER_TORQUE_COST = 0.1;

/** Of lean, steer and their rates. A steer error is felt as sideways acceleration, which grows with speed squared. */
function stateCosts(speed: number): number[] {
  return [400, 60 + 4 * speed ** 4, 10, 1];
}

/** At walking pace steering cannot hold a bicycle up, and a foot does. From about 3 m/s it is all but unused. */
function leanTorqueCost(speed: number): number {
  return 1e-5 * (1 + (speed / 1.2) ** 8);
}

/** The motion over one tick with the torques held: x⁺ = A x + B f. */
function overOneTick(matrices: WhippleMatrices, speed: number): { A: Matrix; B: Matrix } {
  const rates = Matrix.zeros(6, 6)
    .setSubMatrix(stateMatrix(matrices, speed), 0, 0)
    .setSubMatrix(inverse(matrices.M), 2, 4)
    .mul(TICK_SECONDS);
  const exponential = Matrix.eye(6);
  for (let order = 1, term = Matrix.eye(6); order <= 10; order++) {
    term = term.mmul(rates).div(order);
    exponential.add(term);
  }
  return { A: exponential.subMatrix(0, 3, 0, 3), B: exponential.subMatrix(0, 3, 4, 5) };
}

/** Each round doubles the horizon of the Riccati equation: twelve look 40 s ahead. */
const DOUBLINGS = 12;

/** Two rows of four: the lean torque and the steer torque against each error of the state. */
export function balanceGains(matrices: WhippleMatrices, speed: number): number[] {
  const { A, B } = overOneTick(matrices, speed);
  const torqueCosts = Matrix.diag([leanTorqueCost(speed), STEER_TORQUE_COST]);
  let motion = A;
  let reach = B.mmul(inverse(torqueCosts)).mmul(B.transpose());
  let cost = Matrix.diag(stateCosts(speed));
  for (let round = 0; round < DOUBLINGS; round++) {
    const shared = inverse(reach.mmul(cost).add(Matrix.eye(4)));
    reach = motion.mmul(shared).mmul(reach).mmul(motion.transpose()).add(reach);
    cost = motion.transpose().mmul(cost).mmul(shared).mmul(motion).add(cost);
    motion = motion.mmul(shared).mmul(motion);
  }
  const weighted = B.transpose().mmul(cost);
  return inverse(weighted.mmul(B).add(torqueCosts)).mmul(weighted).mmul(A).to1DArray();
}
