import type { Bounds } from "../../../base/geometry/polyline.ts";

/** A cell of one of three grids. Each cell is four of the level below. */
export interface Square {
  level: number;
  column: number;
  row: number;
}

/** Where the camera is: world x and y, and metres above the ground. */
export interface Eye {
  x: number;
  y: number;
  height: number;
  /** The level part of the unit vector along which it looks. */
  aheadX: number;
  aheadY: number;
  /** Scales the distances at which smaller tiles take over. */
  acuity: number;
}

/** Metres along the side, by level. */
const SIZES = [96, 192, 384];
/** A square is shown as its quarters when the eye is nearer than this many metres. */
const SPLIT_WITHIN = [0, 75, 190];
const TOP = SIZES.length - 1;

export function boundsOfSquare({ level, column, row }: Square): Bounds {
  const size = SIZES[level];
  return { minX: column * size, minY: row * size, maxX: (column + 1) * size, maxY: (row + 1) * size };
}

export function keyOf({ level, column, row }: Square): string {
  return `${level} ${column} ${row}`;
}

/** Seen from above. */
export function distanceTo(square: Square, { x, y }: Eye): number {
  const { minX, minY, maxX, maxY } = boundsOfSquare(square);
  return Math.hypot(Math.max(minX - x, 0, x - maxX), Math.max(minY - y, 0, y - maxY));
}

/** The distance, made up to three times as long for a square behind the eye. The least is built first. */
export function remoteness(square: Square, eye: Eye): number {
  const { minX, minY, maxX, maxY } = boundsOfSquare(square);
  const [x, y] = [(minX + maxX) / 2 - eye.x, (minY + maxY) / 2 - eye.y];
  return distanceTo(square, eye) * (2 - (x * eye.aheadX + y * eye.aheadY) / (Math.hypot(x, y) || 1));
}

export function quartersOf({ level, column, row }: Square): Square[] {
  return level === 0
    ? []
    : [0, 1, 2, 3].map((at) => ({ level: level - 1, column: 2 * column + (at & 1), row: 2 * row + (at >> 1) }));
}

function isSplit(square: Square, eye: Eye): boolean {
  return Math.hypot(distanceTo(square, eye), eye.height * 0.4) < SPLIT_WITHIN[square.level] * eye.acuity;
}

/** The largest squares that come within `range` of the eye. */
export function squaresAround(eye: Eye, range: number): Square[] {
  const size = SIZES[TOP];
  const squares: Square[] = [];
  for (let column = Math.floor((eye.x - range) / size); column * size < eye.x + range; column++) {
    for (let row = Math.floor((eye.y - range) / size); row * size < eye.y + range; row++)
      squares.push({ level: TOP, column, row });
  }
  return squares.filter((square) => distanceTo(square, eye) < range);
}

/** What should be shown, most urgent first: small squares near the eye and large ones far from it. */
export function wantedSquares(eye: Eye, range: number): Square[] {
  const leaves = (square: Square): Square[] => (isSplit(square, eye) ? quartersOf(square).flatMap(leaves) : [square]);
  return squaresAround(eye, range)
    .flatMap(leaves)
    .sort((a, b) => remoteness(a, eye) - remoteness(b, eye));
}

/** What can be shown with the tiles at hand. A square stands in for its quarters until all are ready, and they for it. */
export function coverWith(
  isBuilt: (square: Square) => boolean,
  eye: Eye,
  range: number,
): { shown: Square[]; holes: Square[] } {
  const cover = (square: Square): Square[] => {
    const wantsQuarters = isSplit(square, eye);
    if (!wantsQuarters && isBuilt(square)) return [square];
    const quarters = quartersOf(square).flatMap(cover);
    if (quarters.length > 0 && quarters.every(isBuilt)) return quarters;
    return isBuilt(square) || !(wantsQuarters || quarters.some(isBuilt)) ? [square] : quarters;
  };
  const squares = squaresAround(eye, range).flatMap(cover);
  return { shown: squares.filter(isBuilt), holes: squares.filter((square) => !isBuilt(square)) };
}
