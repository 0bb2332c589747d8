/** A token bucket that holds one second's worth and may go into debt. */
export class Allowance {
  private balance: number;

  constructor(
    private readonly perSecond: number,
    private updatedMs: number,
  ) {
    this.balance = perSecond;
  }

  /** Returns how many milliseconds it takes until the balance is no longer negative. */
  spend(amount: number, nowMs: number): number {
    const earned = ((nowMs - this.updatedMs) / 1000) * this.perSecond;
    this.balance = Math.min(this.perSecond, this.balance + earned) - amount;
    this.updatedMs = nowMs;
    return Math.max(0, (-this.balance / this.perSecond) * 1000);
  }
}
