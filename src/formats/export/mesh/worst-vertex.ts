/** Finds where a triangle lies furthest from the grid of heights under it. Thinning spends most of its time here. */
export class WorstVertex {
  /** The result of the last `find`. */
  x = 0;
  z = 0;
  error = 0;

  constructor(
    private readonly heights: Float32Array,
    private readonly width: number,
  ) {}

  /** The corners run counter-clockwise from above. Of equally bad vertices, it takes the first in reading order. */
  find(ax: number, az: number, bx: number, bz: number, cx: number, cz: number): void {
    const { heights, width } = this;
    const west = Math.min(ax, bx, cx);
    const north = Math.min(az, bz, cz);
    const south = Math.max(az, bz, cz);
    const breadth = Math.max(ax, bx, cx) - west;
    // A corner's weight is twice the area between a vertex and the opposite side. These are its steps to the east.
    const stepA = cz - bz;
    const stepB = az - cz;
    const stepC = bz - az;
    let rowA = (Math.imul(cx - west, bz - north) - Math.imul(cz - north, bx - west)) | 0;
    let rowB = (Math.imul(ax - west, cz - north) - Math.imul(az - north, cx - west)) | 0;
    let rowC = (Math.imul(bx - west, az - north) - Math.imul(bz - north, ax - west)) | 0;
    const whole = rowA + rowB + rowC;
    const heightA = heights[az * width + ax] / whole;
    const heightB = heights[bz * width + bx] / whole;
    const heightC = heights[cz * width + cx] / whole;

    let worst = 0;
    let worstAt = 0;
    for (let z = north; z <= south; z++, rowA += bx - cx, rowB += cx - ax, rowC += ax - bx) {
      const skipped = Math.max(stepsToZero(rowA, stepA), stepsToZero(rowB, stepB), stepsToZero(rowC, stepC));
      let a = (rowA + Math.imul(stepA, skipped)) | 0;
      let b = (rowB + Math.imul(stepB, skipped)) | 0;
      let c = (rowC + Math.imul(stepC, skipped)) | 0;
      const start = z * width + west;
      for (let at = start + skipped; (a | b | c) >= 0 && at <= start + breadth; at++) {
        const error = Math.abs(heightA * a + heightB * b + heightC * c - heights[at]);
        if (error > worst) {
          worst = error;
          worstAt = at;
        }
        a = (a + stepA) | 0;
        b = (b + stepB) | 0;
        c = (c + stepC) | 0;
      }
    }
    this.x = worstAt % width;
    this.z = (worstAt / width) | 0;
    // At a corner the error is only rounding, and a vertex cannot be added twice.
    const isCorner =
      worstAt === az * width + ax || worstAt === bz * width + bx || worstAt === cz * width + cx;
    this.error = isCorner ? 0 : worst;
  }
}

/** How many steps a weight takes until it is no longer negative. Zero if it never gets there. */
const stepsToZero = (weight: number, step: number): number =>
  weight < 0 && step > 0 ? ((step - 1 - weight) / step) | 0 : 0;
