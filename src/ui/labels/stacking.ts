/** In CSS pixels: `x` is its middle, and `y` its lower edge. */
export interface LabelBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

/** A label's height, with the gap to the next. */
export const ROW_PIXELS = 21;

/** Lifts each of `movable` just far enough to cover none of `fixed`, nor one that comes before it. */
export function stacked<T extends LabelBox>(movable: readonly T[], fixed: readonly LabelBox[]): T[] {
  const placed: T[] = [];
  for (const box of movable) {
    const inLine = [...fixed, ...placed].filter(
      ({ x, width }) => 2 * Math.abs(x - box.x) < width + box.width,
    );
    let { y } = box;
    for (const other of inLine.sort((a, b) => b.y - a.y))
      if (Math.abs(other.y - y) < ROW_PIXELS) y = other.y - ROW_PIXELS;
    placed.push({ ...box, y });
  }
  return placed;
}
