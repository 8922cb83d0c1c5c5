import type { Box } from "./box.ts";

/** A box is the x and y of its centre, the cosine and sine of its heading, and half its length and width. */
const FIELDS = 6;
/** Metres by which a hull is larger than it need be, so that rounding never hides a touch. */
const SLACK = 1e-6;

/** The separating axis test, written out on plain numbers because a town takes millions of them. */
function touch(own: Float64Array, at: number, other: Float64Array, there: number): boolean {
  const dx = other[there] - own[at];
  const dy = other[there + 1] - own[at + 1];
  const cos = own[at + 2];
  const sin = own[at + 3];
  const length = own[at + 4];
  const width = own[at + 5];
  const otherCos = other[there + 2];
  const otherSin = other[there + 3];
  const otherLength = other[there + 4];
  const otherWidth = other[there + 5];
  const aligned = Math.abs(cos * otherCos + sin * otherSin);
  const crossed = Math.abs(cos * otherSin - sin * otherCos);
  return (
    Math.abs(dy * cos - dx * sin) <= width + otherLength * crossed + otherWidth * aligned &&
    Math.abs(dy * otherCos - dx * otherSin) <= otherWidth + length * crossed + width * aligned &&
    Math.abs(dx * cos + dy * sin) <= length + otherLength * aligned + otherWidth * crossed &&
    Math.abs(dx * otherCos + dy * otherSin) <= otherLength + length * aligned + width * crossed
  );
}

/** Makes a node the box round its two children that heads midway between them. */
function enclose(boxes: Float64Array, node: number): void {
  const at = FIELDS * node;
  const first = 2 * at;
  const second = first + FIELDS;
  const sense = boxes[first + 2] * boxes[second + 2] + boxes[first + 3] * boxes[second + 3] < 0 ? -1 : 1;
  const sumX = boxes[first + 2] + sense * boxes[second + 2];
  const sumY = boxes[first + 3] + sense * boxes[second + 3];
  const sum = Math.sqrt(sumX * sumX + sumY * sumY);
  const cos = sum > 0 ? sumX / sum : 1;
  const sin = sum > 0 ? sumY / sum : 0;
  let back = Infinity;
  let front = -Infinity;
  let right = Infinity;
  let left = -Infinity;
  for (let child = first; child <= second; child += FIELDS) {
    const aligned = Math.abs(cos * boxes[child + 2] + sin * boxes[child + 3]);
    const crossed = Math.abs(cos * boxes[child + 3] - sin * boxes[child + 2]);
    const ahead = boxes[child] * cos + boxes[child + 1] * sin;
    const aside = boxes[child + 1] * cos - boxes[child] * sin;
    const length = boxes[child + 4] * aligned + boxes[child + 5] * crossed;
    const width = boxes[child + 4] * crossed + boxes[child + 5] * aligned;
    back = Math.min(back, ahead - length);
    front = Math.max(front, ahead + length);
    right = Math.min(right, aside - width);
    left = Math.max(left, aside + width);
  }
  boxes[at] = ((back + front) * cos - (right + left) * sin) / 2;
  boxes[at + 1] = ((back + front) * sin + (right + left) * cos) / 2;
  boxes[at + 2] = cos;
  boxes[at + 3] = sin;
  boxes[at + 4] = (front - back) / 2 + SLACK;
  boxes[at + 5] = (left - right) / 2 + SLACK;
}

/**
 * Boxes of one size in a row, such as the places of a moving body. Each two neighbours have a hull, and so on up to one
 * round all, so that a search for a touch passes over whole stretches.
 */
export class BoxRow {
  readonly count: number;
  /** Node 1 is the root, and node `n` holds `2n` and `2n + 1`. The row starts at `leaves`, and its last box fills it up. */
  private readonly boxes: Float64Array;
  private readonly leaves: number;

  /** `places` has the centre's x and y and the heading's cosine and sine of each box. There is at least one. */
  constructor(places: readonly number[], halfLength: number, halfWidth: number) {
    this.count = places.length / 4;
    this.leaves = 1 << (32 - Math.clz32(this.count - 1));
    this.boxes = new Float64Array(2 * this.leaves * FIELDS);
    for (let leaf = 0; leaf < this.leaves; leaf++) {
      const at = FIELDS * (this.leaves + leaf);
      const place = 4 * Math.min(leaf, this.count - 1);
      for (let field = 0; field < 4; field++) this.boxes[at + field] = places[place + field];
      this.boxes[at + 4] = halfLength;
      this.boxes[at + 5] = halfWidth;
    }
    for (let node = this.leaves - 1; node > 0; node--) enclose(this.boxes, node);
  }

  boxAt(number: number): Box {
    const { boxes } = this;
    const at = FIELDS * (this.leaves + number);
    return {
      x: boxes[at],
      y: boxes[at + 1],
      cos: boxes[at + 2],
      sin: boxes[at + 3],
      halfLength: boxes[at + 4],
      halfWidth: boxes[at + 5],
    };
  }

  /** The number of the first box, from `skipped` on, that touches one of another row, or -1. */
  firstTouch(other: BoxRow, skipped = 0): number {
    return this.search(1, other, 1, 0, skipped, this.count - 1);
  }

  lastTouch(other: BoxRow): number {
    return this.search(1, other, 1, 1, 0, this.count - 1);
  }

  /** The first box (`side` 0) or the last (1) among those from `low` to `high` under a node that touches one under `there`. */
  private search(node: number, other: BoxRow, there: number, side: number, low: number, high: number): number {
    const depth = Math.clz32(node) - Math.clz32(this.leaves);
    const first = (node << depth) - this.leaves;
    if (first > high || first + (1 << depth) <= low) return -1;
    if (!touch(this.boxes, FIELDS * node, other.boxes, FIELDS * there)) return -1;
    if (depth < Math.clz32(there) - Math.clz32(other.leaves)) {
      const found = this.search(node, other, 2 * there + side, side, low, high);
      const from = found >= 0 && side === 1 ? found + 1 : low;
      const to = found >= 0 && side === 0 ? found - 1 : high;
      const better = this.search(node, other, 2 * there + 1 - side, side, from, to);
      return better >= 0 ? better : found;
    }
    if (depth === 0) return first;
    const found = this.search(2 * node + side, other, there, side, low, high);
    return found >= 0 ? found : this.search(2 * node + 1 - side, other, there, side, low, high);
  }
}
