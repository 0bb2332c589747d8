/** How much ground changed, in square metres, and how much was added and removed, in cubic metres. */
export interface Measure {
  area: number;
  added: number;
  removed: number;
}

export const emptyMeasure = (): Measure => ({ area: 0, added: 0, removed: 0 });
