import { EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { type BicycleParameters, GRAVITY, type RigidPart } from "../../model/vehicles/bicycle-parameters.ts";

/** M q'' + v C1 q' + (g K0 + v² K2) q = f, with q = (lean, steer). Being linear, it holds for either sign of both. */
export interface WhippleMatrices {
  M: Matrix;
  C1: Matrix;
  K0: Matrix;
  K2: Matrix;
}

type Mass = Omit<RigidPart, "iyy">;

/** Parts as one body, with its inertia about the point (x, z) or else about its own centre. */
function combine(parts: Mass[], about?: { x: number; z: number }): Mass {
  const sum = (term: (part: Mass) => number): number => parts.reduce((total, part) => total + term(part), 0);
  const mass = sum((part) => part.mass);
  const centre = { x: sum((part) => part.mass * part.x) / mass, z: sum((part) => part.mass * part.z) / mass };
  const { x, z } = about ?? centre;
  return {
    ...centre,
    mass,
    ixx: sum((part) => part.ixx + part.mass * (part.z - z) ** 2),
    izz: sum((part) => part.izz + part.mass * (part.x - x) ** 2),
    ixz: sum((part) => part.ixz - part.mass * (part.x - x) * (part.z - z)),
  };
}

/** Derived as by Meijaard, Papadopoulos, Ruina and Schwab (2007), appendix A. */
export function whippleMatrices(bicycle: BicycleParameters): WhippleMatrices {
  const { wheelbase, trail, steerAxisTilt, rearWheel, frame, fork, frontWheel } = bicycle;
  const [sin, cos] = [Math.sin(steerAxisTilt), Math.cos(steerAxisTilt)];
  const rear = { ...rearWheel, x: 0, z: -rearWheel.radius, izz: rearWheel.ixx, ixz: 0 };
  const front = { ...frontWheel, x: wheelbase, z: -frontWheel.radius, izz: frontWheel.ixx, ixz: 0 };
  const whole = combine([rear, frame, fork, front], { x: 0, z: 0 });
  const steered = combine([fork, front]);

  // How far the steered mass lies ahead of the steer axis, and its inertia about that axis and against x and z.
  const ahead = (steered.x - wheelbase - trail) * cos - steered.z * sin;
  const aboutAxis =
    steered.mass * ahead ** 2 + steered.ixx * sin ** 2 + 2 * steered.ixz * sin * cos + steered.izz * cos ** 2;
  const axisX = -steered.mass * ahead * steered.z + steered.ixx * sin + steered.ixz * cos;
  const axisZ = steered.mass * ahead * steered.x + steered.ixz * sin + steered.izz * cos;

  const trailRatio = (trail / wheelbase) * cos;
  const frontSpin = frontWheel.iyy / frontWheel.radius;
  const spin = frontSpin + rearWheel.iyy / rearWheel.radius;
  const staticMoment = steered.mass * ahead + trailRatio * whole.mass * whole.x;
  const coupling = axisX + trailRatio * whole.ixz;
  const gyroscopic = trailRatio * spin + frontSpin * cos;
  const turn = cos / wheelbase;
  return {
    M: new Matrix([
      [whole.ixx, coupling],
      [coupling, aboutAxis + 2 * trailRatio * axisZ + trailRatio ** 2 * whole.izz],
    ]),
    C1: new Matrix([
      [0, gyroscopic + whole.ixz * turn - trailRatio * whole.mass * whole.z],
      [-gyroscopic, axisZ * turn + trailRatio * (staticMoment + whole.izz * turn)],
    ]),
    K0: new Matrix([
      [whole.mass * whole.z, -staticMoment],
      [-staticMoment, -staticMoment * sin],
    ]),
    K2: new Matrix([
      [0, (spin - whole.mass * whole.z) * turn],
      [0, (staticMoment + frontSpin * sin) * turn],
    ]),
  };
}

/** A in x' = A x + B f, with x = (lean, steer, lean rate, steer rate). */
export function stateMatrix({ M, C1, K0, K2 }: WhippleMatrices, speed: number): Matrix {
  const negativeInverse = inverse(M).neg();
  const stiffness = Matrix.mul(K0, GRAVITY).add(Matrix.mul(K2, speed * speed));
  return Matrix.zeros(4, 4)
    .setSubMatrix(Matrix.eye(2), 0, 2)
    .setSubMatrix(negativeInverse.mmul(stiffness), 2, 0)
    .setSubMatrix(negativeInverse.mmul(C1).mul(speed), 2, 2);
}

/** Of the motion with hands off, in 1/s, by rising real part. */
export function eigenvalues(matrices: WhippleMatrices, speed: number): { real: number; imaginary: number }[] {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(stateMatrix(matrices, speed));
  return realEigenvalues
    .map((real, index) => ({ real, imaginary: imaginaryEigenvalues[index] }))
    .sort((a, b) => a.real - b.real || a.imaginary - b.imaginary);
}

const SEARCH_STEP = 0.05;
const SEARCH_LIMIT = 30;

/** The first range of speeds, up to 30 m/s, in which the bicycle balances with hands off. */
export function stableSpeeds(bicycle: BicycleParameters): [from: number, to: number] | null {
  const matrices = whippleMatrices(bicycle);
  const isStable = (speed: number): boolean => eigenvalues(matrices, speed)[3].real < 0;
  const nextChange = (start: number, wasStable: boolean): number | undefined => {
    let high = start + SEARCH_STEP;
    while (high <= SEARCH_LIMIT && isStable(high) === wasStable) high += SEARCH_STEP;
    if (high > SEARCH_LIMIT) return undefined;
    let low = high - SEARCH_STEP;
    while (high - low > 1e-13) {
      const middle = (low + high) / 2;
      if (isStable(middle) === wasStable) low = middle;
      else high = middle;
    }
    return high;
  };
  const from = nextChange(0, false);
  return from === undefined ? null : [from, nextChange(from, true) ?? SEARCH_LIMIT];
}
