import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/state/land-plan.js';
import type { LandDigest } from '../terrain/replay/digest.js';
import type { Layout, SampleRequest, Samples, TerrainChange, TerrainSource } from '../terrain/source.js';
import type { EngineClient } from './worker/client.js';

/** One of the engine's terrains. */
export class EngineTerrain implements TerrainSource {
  layout: Layout | undefined;
  protected readonly stopListening: () => void;
  private readonly changed = new Signal<TerrainChange>();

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

  /** Metres at positions in metres, on the committed terrain, or null off the land. */
  heightsAt(positions: readonly (readonly [x: number, z: number])[]): Promise<(number | null)[]> {
    return this.engine.calls.heightsAt(positions, this.variant);
  }

  digest(): Promise<LandDigest> {
    return this.engine.calls.digest(this.variant);
  }
}

/** The terrain of a selection of the log. It never touches the document, and follows it until it is closed. */
export class Variant extends EngineTerrain {
  /** Settles once the terrain shows the selection. */
  show(filter: LogFilter): Promise<void> {
    return this.engine.calls.showVariant(this.variant, filter);
  }

  close(): void {
    this.stopListening();
    void this.engine.calls.closeVariant(this.variant);
  }
}
