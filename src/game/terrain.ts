import { watch } from './events.js';
import { parseBlock, parseDescription, type TerrainBlock, type WorldDescription } from './feed.js';
import { FeedFiles, GoneError } from './files.js';
import { Ground } from './ground.js';
import { parseJson, parsePaint, parseWater, type PlacedObject, type Scenery } from './scenery.js';

export interface ConnectOptions {
  /** Whether to follow changes. On if omitted. */
  readonly live?: boolean;
  /** Whether to load the paint, the objects, the water and the look as well. Off if omitted. */
  readonly scenery?: boolean;
  /** How often to ask a static feed for changes; 0 never does. 5000 if omitted. */
  readonly pollMs?: number;
  /** How many blocks to keep after they are left behind. 256 if omitted, which is about 17 MB of heights. */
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
/** Heights, paint and objects. */
const FILES_A_BLOCK = 3;

const isSame = (a: TerrainBlock | undefined, b: TerrainBlock): a is TerrainBlock =>
  a?.version === b.version && a.paint === b.paint && a.objects === b.objects;

/** A world's land around one place, kept up to date. */
export class Terrain extends Ground {
  description!: WorldDescription;
  blocks: ReadonlyMap<string, TerrainBlock> = new Map();
  /** With the `scenery` option, and a feed that has it. It is the same object until something in it changes. */
  scenery?: Scenery;
  private readonly files: FeedFiles;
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
    base: string,
    private readonly options: ConnectOptions,
  ) {
    super();
    this.files = new FeedFiles(base, this.closing.signal, options.fetch);
  }

  /** `url` is the feed's folder. Settles once the description is here; no block is loaded yet. */
  static async connect(url: string | URL, options: ConnectOptions = {}): Promise<Terrain> {
    const terrain = new Terrain(String(url).replace(/\/?(world\.json)?$/, '/'), options);
    await terrain.refresh();
    terrain.announced = terrain.description.version;
    if (options.live ?? true) {
      void watch(
        () => terrain.files.get('events'),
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

  /** The address of a texture or a model that `scenery` names. */
  urlOf(path: string): string {
    return this.files.base + path;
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
      try {
        const [scenery, blocks] = await Promise.all([
          this.fetchScenery(description),
          Promise.all(this.wantedKeys(description).map((key) => this.fetchBlock(description, key))),
        ]);
        return this.show(description, scenery, blocks);
      } catch (error) {
        if (!(error instanceof GoneError)) throw error;
        this.isDescriptionStale = true;
        if (attempt === ATTEMPTS) throw error;
      }
    }
  }

  private async fetchDescription(): Promise<WorldDescription> {
    this.isDescriptionStale = false;
    const response = await this.files.get('world.json', 'no-cache');
    if (!response.ok)
      throw new Error(
        `${this.urlOf('world.json')} answered ${response.status}: ${(await response.text()).slice(0, 100)}`,
      );
    // A game's development server answers every unknown path with its own page.
    if (response.headers.get('content-type')?.includes('html'))
      throw new Error(`${this.urlOf('world.json')} is a web page, not a Terrajam feed.`);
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

  private async fetchScenery({ scenery: version }: WorldDescription): Promise<Scenery | undefined> {
    if (!this.options.scenery || !version) return undefined;
    const listed = (await this.files.read(`scenery.json?v=${version}`, parseJson)) as Scenery;
    const water = await Promise.all(
      listed.water.map(async (body) => ({ ...body, mesh: await this.files.read(body.file, parseWater) })),
    );
    return version === this.description?.scenery ? this.scenery : { ...listed, water };
  }

  private async fetchBlock(description: WorldDescription, key: string): Promise<TerrainBlock> {
    const { blockSize, blocks } = description;
    const further = <T>(path: string, version: string | undefined, parse: (buffer: ArrayBuffer) => T) =>
      this.options.scenery && version ? this.files.read(`${path}?v=${version}`, parse) : undefined;
    const [land, paint, objects] = await Promise.all([
      this.files.read(`blocks/${key}.bin?v=${blocks[key]}`, (buffer) =>
        parseBlock(key, blocks[key], buffer, blockSize),
      ),
      further(`paint/${key}.bin`, description.paint?.[key], (buffer) => parsePaint(key, buffer, blockSize)),
      further(
        `objects/${key}.json`,
        description.objects?.[key],
        (buffer) => parseJson(buffer) as PlacedObject[],
      ),
    ]);
    const [shown, block] = [this.blocks.get(key), paint ? { ...land, paint, objects } : land];
    return isSame(shown, block) ? shown : block;
  }

  /** Switches to all the new blocks at once, so that no seam opens between an old one and a new one. */
  private show(description: WorldDescription, scenery: Scenery | undefined, blocks: TerrainBlock[]): void {
    const [before, wasVersion] = [this.blocks, this.description?.version];
    this.description = description;
    this.scenery = scenery;
    this.blocks = new Map(blocks.map((block) => [block.key, block]));
    this.files.trim((this.options.cacheBlocks ?? 256) * (scenery ? FILES_A_BLOCK : 1));
    const loaded = blocks.filter((block) => before.get(block.key) !== block);
    const dropped = [...before.values()].filter(({ key }) => !this.blocks.has(key));
    if (loaded.length + dropped.length === 0 && wasVersion === description.version) return;
    for (const listener of [...this.listeners]) listener({ loaded, dropped });
  }
}
