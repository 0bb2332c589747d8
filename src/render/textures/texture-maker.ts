import { transfer, wrap } from 'comlink';
import { Signal } from '../../base/signal.js';
import type { GpuPicture } from '../gpu.js';
import type { Patterns } from './patterns.js';
import type { ShadeInput } from './shade.js';
import type { TextureService } from './textures.worker.js';

const NEUTRAL: GpuPicture = { width: 1, height: 1, data: new Uint8Array(4).fill(128), filter: 'nearest' };

/** Makes textures in a Worker. Until they arrive, and if the Worker fails, the ground is plain. */
export class TextureMaker {
  readonly patternsArrived = new Signal();
  patterns: Record<keyof Patterns, GpuPicture> = {
    noise: NEUTRAL,
    natural: NEUTRAL,
    painted: NEUTRAL,
    cliff: NEUTRAL,
  };
  hasPatterns = false;
  private readonly worker = new Worker(new URL('./textures.worker.js', import.meta.url), { type: 'module' });
  private readonly service = wrap<TextureService>(this.worker);
  private hasFailed = false;
  private abandon = new Set<() => void>();

  constructor() {
    this.worker.onerror = () => {
      this.hasFailed = true;
      for (const abandon of this.abandon) abandon();
    };
    void this.loadPatterns();
  }

  /** Takes the input's heights. */
  bakeShade(input: ShadeInput): Promise<Uint8Array | undefined> {
    return this.unlessFailed(this.service.bakeShade(transfer(input, [input.heights.buffer])));
  }

  dispose(): void {
    this.worker.terminate();
  }

  private async loadPatterns(): Promise<void> {
    const patterns = await this.unlessFailed(this.service.makePatterns());
    for (const [name, data] of Object.entries(patterns ?? {}) as [keyof Patterns, Uint8Array][]) {
      const side = Math.sqrt(data.length / 4);
      this.patterns[name] = { width: side, height: side, data, filter: 'mipmap', repeats: true };
    }
    this.hasPatterns = true;
    this.patternsArrived.emit();
  }

  private unlessFailed<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const abandon = () => resolve(undefined);
      if (this.hasFailed) abandon();
      this.abandon.add(abandon);
      void work.then(resolve, reject).finally(() => this.abandon.delete(abandon));
    });
  }
}
