import { watch } from './events.js';
import { parseBlock, parseDescription, type TerrainBlock, type WorldDescription } from './feed.js';
import { Ground } from './ground.js';

export interface ConnectOptions {
  /** Whether to follow changes. On if omitted. */
  readonly live?: boolean;
  /** How often to ask a static feed for changes; 0 never does. 5000 if omitted. */
  readonly pollMs?: number;
  /** How many blocks to keep after they are left behind. 256 if omitted, which is about 17 MB. */
  readonly cacheBlocks?: number;
  readonly fetch?: typeof fetch;
  /** Told when following a change fails. The terrain stays as it was, and tries again. */
  readonly onError?: (error: unknown) => void;
}

export interface TerrainChange {
  /** New or changed. */
  readonly loaded: readonly TerrainBlock[];
  /** Left behind, or removed from the world. */
  readonly dropped: readonly TerrainBlock[];
}

/** How many times one update follows a world that changes again while it loads. */
const ATTEMPTS = 8;
const RETRY_MS = 1000;
const GONE = [404, 410];

/** A world's land around one place, kept up to date. */
export class Terrain extends Ground {
  description!: WorldDescription;
  blocks: ReadonlyMap<string, TerrainBlock> = new Map();
  /** By key and version, least recently used first. */
  private readonly cache = new Map<string, TerrainBlock>();
  private readonly listeners = new Set<(change: TerrainChange) => void>();
  private readonly closing = new AbortController();
  private focus?: { x: number; z: number; radius: number };
  private isDescriptionStale = true;
  /** The version of the last event, which is loaded or on its way. */
  private announced?: string;
  private running: Promise<unknown> = Promise.resolve();
  private queued?: Promise<void>;
  private retry?: ReturnType<typeof setTimeout>;

  private constructor(
    private readonly base: string,
    private readonly options: ConnectOptions,
  ) {
    super();
  }

  /** `url` is the feed's folder. Settles once the description is here; no block is loaded yet. */
  static async connect(url: string | URL, options: ConnectOptions = {}): Promise<Terrain> {
    const terrain = new Terrain(String(url).replace(/\/?(world\.json)?$/, '/'), options);
    await terrain.refresh();
    terrain.announced = terrain.description.version;
    if (options.live ?? true) {
      void watch(
        () => terrain.get('events'),
        options.pollMs ?? 5000,
        terrain.closing.signal,
        (version) => terrain.follow(version),
      );
    }
    return terrain;
  }

  /** Makes the blocks within `radius` metres the loaded ones. Cheap enough to call every frame. */
  loadAround(x: number, z: number, radius = 256): Promise<void> {
    this.focus = { x, z, radius };
    return this.update();
  }

  /** Reads the description again, and fetches the loaded blocks that changed. A live terrain does so by itself. */
  refresh(): Promise<void> {
    this.isDescriptionStale = true;
    return this.update();
  }

  /** Told after the blocks or the description changed. Returns the function that ends the subscription. */
  onChange(listener: (change: TerrainChange) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  close(): void {
    this.closing.abort();
    clearTimeout(this.retry);
  }

  private follow(version?: string): void {
    if (this.closing.signal.aborted || (version !== undefined && version === this.announced)) return;
    this.announced = version;
    this.refresh().catch((error: unknown) => {
      if (this.closing.signal.aborted) return;
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.follow(), RETRY_MS);
      this.options.onError?.(error);
    });
  }

  /** One runs at a time, and all calls that come meanwhile share the next. */
  private update(): Promise<void> {
    if (!this.queued) {
      this.queued = this.running.then(() => {
        this.queued = undefined;
        return this.catchUp();
      });
      this.running = this.queued.catch(() => undefined);
    }
    return this.queued;
  }

  private async catchUp(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const description = this.isDescriptionStale ? await this.fetchDescription() : this.description;
      const keys = this.wantedKeys(description);
      const blocks = await Promise.all(keys.map((key) => this.fetchBlock(description, key)));
      if (blocks.every((block) => block !== undefined)) return this.show(description, blocks);
      this.isDescriptionStale = true;
      if (attempt === ATTEMPTS) throw new Error(`The feed lacks block ${keys[blocks.indexOf(undefined)]}.`);
    }
  }

  private get(path: string, cache?: RequestCache): Promise<Response> {
    return (this.options.fetch ?? fetch)(this.base + path, { signal: this.closing.signal, cache });
  }

  private async fetchDescription(): Promise<WorldDescription> {
    this.isDescriptionStale = false;
    const response = await this.get('world.json', 'no-cache');
    if (!response.ok)
      throw new Error(
        `${this.base}world.json answered ${response.status}: ${(await response.text()).slice(0, 100)}`,
      );
    // A game's development server answers every unknown path with its own page.
    if (response.headers.get('content-type')?.includes('html'))
      throw new Error(`${this.base}world.json is a web page, not a Terrajam feed.`);
    return parseDescription(await response.json());
  }

  /** Nearest first. */
  private wantedKeys({ blocks, blockSize, cell }: WorldDescription): string[] {
    if (!this.focus) return [];
    const side = blockSize * cell;
    const { x, z, radius } = this.focus;
    const gap = (at: number, block: number) => Math.max(0, block * side - at, at - (block + 1) * side);
    return Object.keys(blocks)
      .map((key) => ({
        key,
        distance: Math.hypot(gap(x, parseInt(key)), gap(z, parseInt(key.slice(key.indexOf('_') + 1)))),
      }))
      .filter(({ distance }) => distance <= radius)
      .sort((a, b) => a.distance - b.distance)
      .map(({ key }) => key);
  }

  /** Undefined if the feed has moved on to another version. */
  private async fetchBlock(
    { blocks, blockSize }: WorldDescription,
    key: string,
  ): Promise<TerrainBlock | undefined> {
    const path = `blocks/${key}.bin?v=${blocks[key]}`;
    let block = this.cache.get(path);
    if (!block) {
      const response = await this.get(path);
      const buffer = await response.arrayBuffer();
      if (GONE.includes(response.status)) return undefined;
      if (!response.ok) throw new Error(`${this.base}${path} answered ${response.status}.`);
      block = parseBlock(key, blocks[key], buffer, blockSize);
    }
    this.cache.delete(path);
    this.cache.set(path, block);
    return block;
  }

  /** Switches to all the new blocks at once, so that no seam opens between an old one and a new one. */
  private show(description: WorldDescription, blocks: TerrainBlock[]): void {
    const [before, wasVersion] = [this.blocks, this.description?.version];
    this.description = description;
    this.blocks = new Map(blocks.map((block) => [block.key, block]));
    for (const path of this.cache.keys()) {
      if (this.cache.size > blocks.length + (this.options.cacheBlocks ?? 256)) this.cache.delete(path);
    }
    const loaded = blocks.filter((block) => before.get(block.key)?.version !== block.version);
    const dropped = [...before.values()].filter(({ key }) => !this.blocks.has(key));
    if (loaded.length + dropped.length === 0 && wasVersion === description.version) return;
    for (const listener of [...this.listeners]) listener({ loaded, dropped });
  }
}
