import type { ResolutionGovernor } from './quality.js';

/** A frame that is asked for within this time of the last one is part of a movement. */
const MOVEMENT_MS = 400;
const MAX_STEP_SECONDS = 0.25;

/** About a frame's time. Unlike a frame, it comes in a hidden page too. */
export const pause = () => new Promise((resolve) => setTimeout(resolve, 15));

export interface FrameTarget {
  /** Moves things on; it may ask for another frame. */
  advance(seconds: number): void;
  /** Draws at a share of the full resolution. False if it cannot yet. */
  draw(scale: number): boolean;
}

/**
 * Draws only when asked, and never before the GPU has finished the frame before, so input is not queued behind
 * pictures. On a slow GPU, movement is drawn at a lower resolution and followed by one sharp frame.
 */
export class FrameLoop {
  frames = 0;
  /** From the start of the last frame until the GPU was seen to have finished it. */
  frameMs = 0;
  /** The main thread's part of that. */
  scriptMs = 0;
  private isWanted = false;
  private animationFrame?: number;
  private sharpenTimer?: ReturnType<typeof setTimeout>;
  private pending?: { fence: WebGLSync; startMs: number; scale: number };
  private lastStartMs = -Infinity;
  private lastEndMs = -Infinity;
  private isDisposed = false;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly target: FrameTarget,
    private readonly governor?: ResolutionGovernor,
  ) {}

  get isIdle(): boolean {
    return !this.isWanted && !this.pending && this.sharpenTimer === undefined;
  }

  get movingScale(): number {
    return this.governor?.scale ?? 1;
  }

  request(): void {
    this.isWanted = true;
    this.schedule();
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.sharpenTimer);
  }

  private schedule(): void {
    this.animationFrame ??= requestAnimationFrame(() => {
      this.animationFrame = undefined;
      if (!this.isDisposed) this.tick();
    });
  }

  private tick(): void {
    if (this.isGpuBusy()) this.schedule();
    else if (this.isWanted && !this.gl.isContextLost()) this.drawFrame();
  }

  private isGpuBusy(): boolean {
    const { gl, pending } = this;
    if (!pending) return false;
    if (gl.getSyncParameter(pending.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    if (!gl.isContextLost()) gl.deleteSync(pending.fence);
    this.pending = undefined;
    this.lastEndMs = performance.now();
    this.frameMs = this.lastEndMs - pending.startMs;
    if (pending.scale === this.governor?.scale) this.governor.record(this.frameMs);
    if (pending.scale < 1) this.sharpenTimer = setTimeout(() => this.sharpen(), MOVEMENT_MS);
    return false;
  }

  private sharpen(): void {
    this.sharpenTimer = undefined;
    this.lastEndMs = -Infinity;
    this.request();
  }

  private drawFrame(): void {
    const { gl } = this;
    const startMs = performance.now();
    const isMoving = startMs - this.lastEndMs < MOVEMENT_MS;
    const scale = isMoving ? this.movingScale : 1;
    clearTimeout(this.sharpenTimer);
    this.sharpenTimer = undefined;
    this.isWanted = false;
    this.target.advance(isMoving ? Math.min(MAX_STEP_SECONDS, (startMs - this.lastStartMs) / 1000) : 1 / 60);
    this.lastStartMs = startMs;
    if (this.target.draw(scale)) {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      if (fence) this.pending = { fence, startMs, scale };
      this.frames++;
      this.scriptMs = performance.now() - startMs;
    } else {
      this.isWanted = true;
    }
    this.schedule();
  }
}
