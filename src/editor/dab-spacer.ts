/** A pointer's place in metres, and its pressure. */
export type SpacedDab = readonly [x: number, z: number, pressure: number];

/** A brush that moves slowly or not at all dabs this often. */
export const DAB_INTERVAL_MS = 50;
/** The second dab waits this much longer, so that a click makes only one. */
export const CLICK_MS = 150;
/** A pointer that reports nothing for longer than this was at rest, and moved only in the last of that time. */
export const LONGEST_MOVE_MS = 100;
/** Keeps rounding from deciding whether a dab that falls exactly on a report is made. */
const TOLERANCE = 1e-9;

/**
 * Turns pointer reports into dabs: one whenever the pointer has gone `spacing` metres or `DAB_INTERVAL_MS`
 * have passed. The dabs depend on the path and its timing alone, not on how often it is reported or polled.
 */
export class DabSpacer {
  private sinceDab = { metres: 0, ms: -CLICK_MS };

  /** The caller makes the first dab, at `place`. */
  constructor(
    private place: SpacedDab,
    private timeMs: number,
    private readonly spacing: number,
  ) {}

  moveTo(place: SpacedDab, timeMs: number): SpacedDab[] {
    return [...this.waitUntil(timeMs), ...this.advance(place, timeMs)];
  }

  /** Says that no report has come up to `timeMs`. */
  waitUntil(timeMs: number): SpacedDab[] {
    return this.advance(this.place, timeMs - LONGEST_MOVE_MS);
  }

  private advance(to: SpacedDab, timeMs: number): SpacedDab[] {
    const from = this.place;
    const metres = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const ms = Math.max(0, timeMs - this.timeMs);
    const dabs: SpacedDab[] = [];
    let done = 0;
    for (;;) {
      const step = Math.min(
        (this.spacing - this.sinceDab.metres) / metres,
        (DAB_INTERVAL_MS - this.sinceDab.ms) / ms,
      );
      if (done + step > 1 + TOLERANCE) break;
      done += step;
      const between = (axis: number) => from[axis] + (to[axis] - from[axis]) * Math.min(1, done);
      dabs.push([between(0), between(1), between(2)]);
      this.sinceDab = { metres: 0, ms: 0 };
    }
    this.sinceDab.metres += (1 - done) * metres;
    this.sinceDab.ms += (1 - done) * ms;
    this.place = to;
    this.timeMs += ms;
    return dabs;
  }
}
