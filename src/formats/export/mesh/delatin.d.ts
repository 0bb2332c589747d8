/** The parts of Delatin 0.2.0 that thin.ts builds on. The version is pinned, since some are private. */
declare module 'delatin' {
  export default class Delatin {
    constructor(data: Float32Array, width: number, height: number);
    readonly width: number;
    readonly coords: number[];
    readonly triangles: number[];
    run(maxError: number): void;
    protected readonly _candidates: number[];
    protected _init(): void;
    protected _queuePush(triangle: number, error: number): void;
    protected _findCandidate(
      ax: number,
      az: number,
      bx: number,
      bz: number,
      cx: number,
      cz: number,
      t: number,
    ): void;
  }
}
