/** An edit's place in the order: milliseconds, then a counter for edits that the milliseconds cannot tell apart. */
export interface Stamp {
  readonly stampMs: number;
  readonly counter: bigint;
}

/** The year 10889. Past it only the counter grows, so there is always a later stamp. */
export const LAST_MS = 2 ** 48;

export function compareStamps(a: Stamp, b: Stamp): number {
  return a.stampMs - b.stampMs || (a.counter < b.counter ? -1 : a.counter > b.counter ? 1 : 0);
}

/**
 * A hybrid logical clock. When it sees a stamp from its future it carries elapsed time forward from there, so one
 * clock that is years ahead does not reduce everyone else to counting.
 */
export class Clock {
  private highest: Stamp = { stampMs: 0, counter: 0n };
  private leadMs = 0;

  constructor(private readonly now: () => number) {}

  get wallMs(): number {
    return Math.min(LAST_MS, Math.max(0, Math.floor(this.now())));
  }

  witness(stamp: Stamp): void {
    if (compareStamps(stamp, this.highest) <= 0) return;
    this.highest = stamp;
    this.keepLead(stamp.stampMs - this.wallMs);
  }

  keepLead(leadMs: number): void {
    this.leadMs = Math.max(this.leadMs, leadMs);
  }

  /** Later than every stamp witnessed or given. */
  next(wallMs = this.wallMs): Stamp {
    const stampMs = Math.min(LAST_MS, wallMs + this.leadMs);
    const { highest } = this;
    return (this.highest =
      stampMs > highest.stampMs
        ? { stampMs, counter: 0n }
        : { stampMs: highest.stampMs, counter: highest.counter + 1n });
  }
}
