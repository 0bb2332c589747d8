import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { LandDigest } from '../terrain/replay/digest.js';
import type { Layout, SampleRequest, Samples, TerrainChange, TerrainSource } from '../terrain/source.js';
import type { WaterRequest, Waters } from '../terrain/water/waters.js';
import type { Water } from './water-tracker.js';
import type { EngineClient } from './worker/client.js';

/** Reads one of the engine's terrains, the world's own or a variant, from outside the engine. */
export class EngineTerrain implements TerrainSource {
  layout: Layout | undefined;
  protected readonly stopListening: () => void;
  private readonly changed = new Signal<TerrainChange>();
  /** The water of the last answer by its numbers, so that the engine sends only what has changed. */
  private knownWater = new Map<number, Water>();

  constructor(
    protected readonly engine: EngineClient,
    readonly variant: number,
  ) {
    this.stopListening = engine.events.on((event) => {
      if (event.type !== 'change' || event.variant !== variant || !event.change) return;
      this.layout = event.change.layout ?? this.layout;
      this.changed.emit(event.change);
    });
  }

  sample(requests: readonly SampleRequest[]): Promise<Samples[]> {
    return this.engine.calls.sample(requests, this.variant);
  }

  onChange(listener: (change: TerrainChange) => void): () => void {
    return this.changed.on(listener);
  }

  /** The heights of the committed terrain, or null off the land. Positions and heights are in metres. */
  heightsAt(positions: readonly (readonly [x: number, z: number])[]): Promise<(number | null)[]> {
    return this.engine.calls.heightsAt(positions, this.variant);
  }

  async water(request: WaterRequest = {}): Promise<Waters> {
    const [known, now] = [this.knownWater, new Map<number, Water>()];
    const { fresh, ...report } = await this.engine.calls.water(request, [...known.keys()], this.variant);
    const whole = <Body extends { water: number }>(body: Body) => {
      const water = fresh.get(body.water) ?? known.get(body.water)!;
      now.set(body.water, water);
      return { ...body, water };
    };
    this.knownWater = now;
    return { ...report, lakes: report.lakes.map(whole), rivers: report.rivers.map(whole) } as Waters;
  }

  digest(): Promise<LandDigest> {
    return this.engine.calls.digest(this.variant);
  }
}

/** A private terrain that shows a filtered log. It never changes the document, and follows it until it is closed. */
export class Variant extends EngineTerrain {
  /** Changes the filter, and resolves once the terrain shows the result. */
  show(filter: LogFilter): Promise<void> {
    return this.engine.calls.showVariant(this.variant, filter);
  }

  close(): void {
    this.stopListening();
    void this.engine.calls.closeVariant(this.variant);
  }
}
