/** Runs `work` one at a time. Requests that come meanwhile make one more run. */
export class CatchUp {
  private running: Promise<void> | undefined;
  private isWanted = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Settles once a run that began after this request has ended. */
  request(): Promise<void> {
    this.isWanted = true;
    return (this.running ??= this.run());
  }

  async settled(): Promise<void> {
    await this.running;
  }

  private async run(): Promise<void> {
    await Promise.resolve();
    while (this.isWanted) {
      this.isWanted = false;
      await this.work().catch(this.onError);
    }
    this.running = undefined;
  }
}
