/** Fetches a feed's files. A path ends in its file's version, so what has been read once stays right. */

/** The feed has moved on from the version that was asked for. */
export class GoneError extends Error {}

export class FeedFiles {
  /** By path, least recently used first. */
  private readonly cache = new Map<string, unknown>();
  private readonly used = new Set<string>();

  constructor(
    readonly base: string,
    private readonly signal: AbortSignal,
    private readonly ownFetch?: typeof fetch,
  ) {}

  get(path: string, cache?: RequestCache): Promise<Response> {
    return (this.ownFetch ?? fetch)(this.base + path, { signal: this.signal, cache });
  }

  /** Gives the same object for as long as the path is cached. */
  async read<T>(path: string, parse: (buffer: ArrayBuffer) => T): Promise<T> {
    const value = (this.cache.get(path) as T | undefined) ?? parse(await this.download(path));
    this.cache.delete(path);
    this.cache.set(path, value);
    this.used.add(path);
    return value;
  }

  /** Keeps what was read since the last call, and `spare` more files. */
  trim(spare: number): void {
    for (const path of this.cache.keys())
      if (this.cache.size > this.used.size + spare) this.cache.delete(path);
    this.used.clear();
  }

  private async download(path: string): Promise<ArrayBuffer> {
    const response = await this.get(path);
    const buffer = await response.arrayBuffer();
    if ([404, 410].includes(response.status)) throw new GoneError(`The feed lacks ${path}.`);
    if (!response.ok) throw new Error(`${this.base}${path} answered ${response.status}.`);
    return buffer;
  }
}
