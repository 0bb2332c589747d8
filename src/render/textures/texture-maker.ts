import { transfer, wrap } from 'comlink';
import { Signal } from '../../base/signal.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import type { GpuPicture, GpuPictures } from '../gpu.js';
import { CLIFF_SLICE } from '../shaders/layers.js';
import type { ShadeInput } from './shade.js';
import type { TextureService } from './textures.worker.js';

const neutral = (side: number) => new Uint8Array(4 * side * side).fill(128);

/** Makes textures in a Worker. Until they arrive, and if the Worker fails, the ground is plain. */
export class TextureMaker {
  readonly patternsArrived = new Signal();
  patterns: { readonly noise: GpuPicture } = {
    noise: { width: 1, height: 1, data: neutral(1), filter: 'nearest' },
  };
  /** The colourless maps of the eight materials, and then the cliff's pattern. */
  builtInMaps: GpuPictures = { side: 1, slices: [neutral(1)] };
  private jobs = 0;
  private readonly patternsLoaded: Promise<void>;
  private materialsLoaded?: Promise<void>;
  private readonly worker = new Worker(new URL('./textures.worker.js', import.meta.url), { type: 'module' });
  private readonly service = wrap<TextureService>(this.worker);
  private hasFailed = false;
  private abandon = new Set<() => void>();

  /** `side` is that of the built-in maps. */
  constructor(private readonly side: number) {
    this.worker.onerror = () => {
      this.hasFailed = true;
      for (const abandon of this.abandon) abandon();
    };
    this.patternsLoaded = this.announced(this.loadPatterns());
  }

  get isSettled(): boolean {
    return this.jobs === 0;
  }

  /** The materials take a while to make, and do not show from afar, so they are made only when asked for. */
  needMaterials(): void {
    this.materialsLoaded ??= this.announced(this.loadMaterials());
  }

  resize(maps: LayerMaps, side: number): Promise<LayerMaps | undefined> {
    return this.unlessFailed(this.service.resize(maps, side));
  }

  /** Takes the input's heights. */
  bakeShade(input: ShadeInput): Promise<Uint8Array | undefined> {
    return this.unlessFailed(this.service.bakeShade(transfer(input, [input.heights.buffer])));
  }

  dispose(): void {
    this.worker.terminate();
  }

  private async announced(job: Promise<void>): Promise<void> {
    this.jobs++;
    await job.finally(() => this.jobs--);
    this.patternsArrived.emit();
  }

  private async loadPatterns(): Promise<void> {
    const made = await this.unlessFailed(this.service.makePatterns(this.side));
    if (!made) return;
    const side = Math.sqrt(made.noise.length / 4);
    this.patterns = {
      noise: { width: side, height: side, data: made.noise, filter: 'mipmap', repeats: true },
    };
    const plain = new Array<Uint8Array>(CLIFF_SLICE).fill(neutral(this.side));
    this.builtInMaps = { side: this.side, slices: [...plain, made.cliff] };
  }

  /** Asks for one at a time, so that shadows need not wait for all eight. */
  private async loadMaterials(): Promise<void> {
    await this.patternsLoaded;
    const slices = [];
    for (const material of MATERIALS) {
      const maps = await this.unlessFailed(this.service.colorlessMaps(material, this.side));
      if (!maps) return;
      slices.push(maps.colorHeight, maps.normalRoughness);
    }
    this.builtInMaps.slices.splice(0, CLIFF_SLICE, ...slices);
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
