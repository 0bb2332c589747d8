import { discard } from '../../base/native.js';
import { Signal } from '../../base/signal.js';
import type { Ray } from '../../base/vectors.js';
import type { Layout, SampleRequest, Samples, TerrainChange, TerrainSource } from '../../terrain/source.js';
import type { Bounds } from '../../terrain/space.js';
import type { Lens } from '../camera/lens.js';
import { type Box, toMetres } from '../geometry.js';
import { PatchData } from './patch-data.js';
import { PatchTree } from './patch-tree.js';
import type { Patch, ShownPatch } from './patch.js';
import { type GroundHit, heightOn, raycast } from './raycast.js';
import { type DetailLimits, selectPatches, type PatchSelection } from './selection.js';
import { Topology } from './topology.js';

/** Patches in one request. Only one request of new ones is under way at a time, so edits do not wait long. */
const BATCH_PATCHES = 16;
/** Patches kept beyond those in use, for when the camera turns back. */
const SPARE_PATCHES = 48;

const EASE_SECONDS = 0.25;
/** Paced refills take about this much of a frame, and their uploads as much again. */
const PACED_MS = 0.4;

const NOTHING: PatchSelection = { shown: [], outdated: [], wanted: [], easing: [], triangles: 0 };

/** The patches of one terrain source: it streams in those a lens needs, and refills those that change. */
export class PatchStreamer {
  /** New samples have arrived, so there is something new to draw. */
  readonly loaded = new Signal();
  /** The source has announced a change, or is another one. */
  readonly invalidated = new Signal<TerrainChange>();
  /** How many times a patch has been filled. */
  patchesBuilt = 0;
  /** While it is set, refills are spread over the frames that it waits for, and show together after the last. */
  nextFrame?: () => Promise<unknown>;
  /** Refills that do not show yet, so that they can be uploaded ahead. */
  staged: PatchData[] = [];
  private tree?: PatchTree;
  private selection = NOTHING;
  private last?: { lens: Lens; limits: DetailLimits };
  private frozen?: readonly ShownPatch[];
  /** The arrays that evictions and paced refills set free. Filling them again spares the collector, and keeps their GPU buffers in use. */
  private readonly recycled: PatchData[] = [];
  private stamp = 0;
  private isLoading = false;
  private readonly swapped = new Signal();
  private hasFailed = false;
  private current?: TerrainSource;
  private unsubscribe?: () => void;

  get source(): TerrainSource | undefined {
    return this.current;
  }

  /** What is on show stays until the new source's samples replace it. */
  set source(source: TerrainSource | undefined) {
    if (source === this.current) return;
    this.unsubscribe?.();
    this.swapped.emit();
    this.current = source;
    this.unsubscribe = source?.onChange((change) => this.invalidate(change));
    if (!source) [this.tree, this.selection] = [undefined, NOTHING];
    this.invalidate({ tiles: 'all', layout: source?.layout });
  }

  get layout(): Layout | undefined {
    return this.tree?.layout;
  }

  /** The land's vertices. */
  get extent(): Bounds | undefined {
    return this.tree?.extent;
  }

  get shown(): readonly ShownPatch[] {
    return this.selection.shown;
  }

  get isPaced(): boolean {
    return this.nextFrame !== undefined;
  }

  /** Whether everything that the last lens needs is here and up to date. */
  get isSettled(): boolean {
    const { outdated, wanted } = this.selection;
    return !this.isLoading && (this.hasFailed || outdated.length + wanted.length === 0);
  }

  /** Around the land, in metres; its heights are those loaded so far. */
  get box(): Box | undefined {
    const { extent, layout } = this.tree ?? {};
    if (!extent || !layout || this.shown.length === 0) return undefined;
    const minY = Math.min(...this.shown.map(({ data }) => data.minHeight));
    const maxY = Math.max(...this.shown.map(({ data }) => data.maxHeight));
    return { ...toMetres(extent, layout.cell), minY, maxY };
  }

  /** The data of every loaded patch, shown or not. */
  held(): PatchData[] {
    return this.tree?.all().flatMap(({ data }) => data ?? []) ?? [];
  }

  /** Whether detail is still growing in, so that more frames are needed. */
  get isEasing(): boolean {
    return this.selection.easing.length > 0;
  }

  advance(seconds: number): void {
    for (const patch of this.selection.easing) patch.lateness -= seconds / EASE_SECONDS;
  }

  /** Chooses what to show, and asks the source for what that lacks. */
  update(lens: Lens, limits: DetailLimits): void {
    this.last = { lens, limits };
    if (!this.tree) return;
    this.selection = selectPatches(this.tree, lens, limits, ++this.stamp);
    if (!this.isLoading && !this.hasFailed) void this.load(this.tree);
  }

  /** Undefined if the source fails, or is swapped first: one that has been swapped out may never answer. */
  sample(requests: readonly SampleRequest[]): Promise<Samples[] | undefined> {
    const source = this.current;
    if (!source) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const unsubscribe = this.swapped.on(() => resolve(undefined));
      const fail = (error: unknown) => {
        resolve(undefined);
        if (source !== this.current || this.hasFailed) return;
        // Its next change tries again.
        this.hasFailed = true;
        console.error(error);
      };
      void source.sample(requests).then(resolve, fail).finally(unsubscribe);
    });
  }

  raycast(ray: Ray, coversHoles = false): GroundHit | undefined {
    return raycast(this.frozen ?? this.shown, ray, coversHoles);
  }

  /** Until the result is called, rays meet the ground as it is shown now. */
  hold(): () => void {
    const frozen = (this.frozen = this.shown);
    return () => {
      if (this.frozen === frozen) this.frozen = undefined;
    };
  }

  heightAt(x: number, z: number): number | undefined {
    for (const shown of this.shown) {
      const height = heightOn(shown, x, z);
      if (height !== undefined) return height;
    }
    return undefined;
  }

  private invalidate(change: TerrainChange): void {
    const { tiles, layout } = change;
    if (layout && layout.cell === this.tree?.layout.cell) this.tree.setLayout(layout);
    else if (layout) this.tree = new PatchTree(layout);
    this.hasFailed = false;
    for (const patch of (tiles === 'all' ? this.tree?.all() : this.tree?.patchesOver(tiles)) ?? []) {
      patch.isStale = true;
      if (patch.lastUsed !== this.stamp) patch.data = undefined;
    }
    this.invalidated.emit(change);
    this.refresh();
  }

  private refresh(): void {
    if (this.last) this.update(this.last.lens, this.last.limits);
  }

  private async load(tree: PatchTree): Promise<void> {
    const { outdated, wanted } = this.selection;
    const patches = [...new Set([...outdated, ...wanted.slice(0, BATCH_PATCHES)])];
    if (patches.length === 0 || !this.current) return;
    this.isLoading = true;
    // All batches are asked for at once, so the source samples one while the one before is filled.
    // Paced refills are one batch, since they show together.
    const { isPaced } = this;
    const size = isPaced ? patches.length : BATCH_PATCHES;
    const batches = Array.from({ length: Math.ceil(patches.length / size) }, (_, i) =>
      patches.slice(i * size, (i + 1) * size),
    );
    await Promise.all(batches.map((batch) => this.loadBatch(tree, batch, isPaced)));
    this.isLoading = false;
    this.refresh();
    this.evict(tree);
    this.loaded.emit();
  }

  private async loadBatch(tree: PatchTree, patches: Patch[], isPaced: boolean): Promise<void> {
    const { layout } = tree;
    for (const patch of patches) Object.assign(patch, { isStale: false, isLoading: true });
    const samples = await this.sample(patches.map(({ request }) => request));
    if (samples && isPaced) await this.stage(tree, patches, samples);
    const staged = this.staged.splice(0);
    for (const [index, patch] of patches.entries()) {
      patch.isLoading = false;
      // Samples taken under another layout would not fit the triangles.
      if (!samples || tree.layout !== layout) patch.isStale = true;
      else if (index >= staged.length) this.show(patch, this.filled(tree, patch, samples[index], patch.data));
      else {
        this.recycle(patch);
        this.show(patch, staged[index]);
      }
    }
    for (const { heights, paint } of samples ?? []) [heights, paint].forEach(discard);
  }

  /** Fills spare arrays, in each frame as many as fit and at least one. Stops early if the pacing ends. */
  private async stage(tree: PatchTree, patches: Patch[], samples: Samples[]): Promise<void> {
    let leftMs = -1;
    for (const [index, patch] of patches.entries()) {
      if (leftMs < 0) {
        if (!this.nextFrame) return;
        await this.nextFrame();
        leftMs = PACED_MS;
      }
      const startMs = performance.now();
      this.staged.push(this.filled(tree, patch, samples[index]));
      const tookMs = performance.now() - startMs;
      leftMs = leftMs < 2 * tookMs ? -1 : leftMs - tookMs;
    }
    await this.nextFrame?.();
  }

  private filled(tree: PatchTree, patch: Patch, samples: Samples, inPlace?: PatchData): PatchData {
    const topology = tree.topologyOf(patch);
    const candidate = inPlace ?? (topology === Topology.FULL ? this.recycled.pop() : undefined);
    const isFrozen = this.frozen?.some(({ data }) => data === candidate);
    const data = candidate?.topology === topology && !isFrozen ? candidate : new PatchData(topology);
    data.fill(samples, patch.spacing);
    return data;
  }

  private show(patch: Patch, data: PatchData): void {
    patch.data = data;
    Object.assign(patch.box, { minY: data.minHeight, maxY: data.maxHeight });
    this.patchesBuilt++;
  }

  private evict(tree: PatchTree): void {
    const spare = tree.all().filter(({ data, lastUsed }) => data && lastUsed !== this.stamp);
    for (const patch of spare.sort((a, b) => b.lastUsed - a.lastUsed).slice(SPARE_PATCHES)) {
      this.recycle(patch);
      Object.assign(patch, { data: undefined, isStale: true });
    }
  }

  private recycle({ data }: Patch): void {
    if (data?.topology === Topology.FULL) this.recycled.push(data);
  }
}
