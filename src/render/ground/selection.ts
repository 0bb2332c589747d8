/**
 * Chooses the patches to show, and the detail of each. Distance decides which patch, since that sets how sharp its
 * normals and paint are; the error on screen decides how many of its vertices are drawn. Detail is a continuous
 * function of the viewpoint, also where a patch hands over to its children, so nothing pops.
 */
import { clamp } from '../../base/clamp.js';
import { mix, shareBetween } from '../../base/interpolation.js';
import type { Lens } from '../camera/lens.js';
import { distanceToBox } from '../geometry.js';
import type { PatchData } from './patch-data.js';
import type { PatchTree } from './patch-tree.js';
import type { Patch, ShownPatch } from './patch.js';
import { COARSEST_DETAIL, PATCH_CELLS } from './topology.js';

export interface DetailLimits {
  /** How far the drawn ground may lie from the true one. */
  readonly errorPixels: number;
  /** Cells narrower than this are not worth their triangles, whatever the error. */
  readonly minCellPixels: number;
  readonly maxTriangles: number;
  /** Whether detail that loads late grows in, over frames that the caller then has to draw. */
  readonly easesIn?: boolean;
}

export interface PatchSelection {
  /** Nearest first. Together they cover all the land that has loaded, in view or not. */
  readonly shown: ShownPatch[];
  /** Shown patches whose samples are out of date. They load together, so that their borders agree. */
  readonly outdated: Patch[];
  /** Patches that would improve the picture, the most urgent first. */
  readonly wanted: Patch[];
  /** Split patches whose children are still growing out of them. */
  readonly easing: Patch[];
  readonly triangles: number;
}

/** A patch splits when its samples would lie further apart than this on screen… */
const SAMPLE_PIXELS = 2.5;
/** …but no further away than this many of its own sides, which bounds the draw calls on a large screen. */
const MAX_SPLIT_RANGE = 3.6;
const MIN_SPLIT_RANGE = 1;
const OUT_OF_VIEW_RANGE = 0.3;
/** Children start to turn into their parent at this share of its range. */
const HANDOVER_START = 0.75;

/** The largest k, with a fraction for morphing, at which every 2^k-th vertex is within `allowed` metres. */
function coarsestWithin({ errors }: PatchData, allowed: number): number {
  let error = 0;
  for (let k = 0; k < COARSEST_DETAIL; k++) {
    // Errors that grow by half at least leave each morph some distance to happen over.
    const next = Math.max(errors[k + 1], 1.5 * error);
    if (next > allowed) return k + shareBetween(Math.max(error, next / 2), next, allowed);
    error = next;
  }
  return COARSEST_DETAIL;
}

function selectOnce(tree: PatchTree, lens: Lens, limits: DetailLimits, stamp: number): PatchSelection {
  const shown: ShownPatch[] = [];
  const outdated: Patch[] = [];
  const easing: Patch[] = [];
  const urgencies = new Map<Patch, number>();
  const splitRange = clamp(
    lens.focalLength / (PATCH_CELLS * SAMPLE_PIXELS),
    MIN_SPLIT_RANGE,
    MAX_SPLIT_RANGE,
  );
  let triangles = 0;

  function visit(patch: Patch, parentDetail: number, handover: number): void {
    const { box, data, level } = patch;
    const distance = distanceToBox(lens.eye, box);
    const inView = lens.maySee(box);
    const want = (wanted: Patch) => {
      wanted.lastUsed = stamp;
      if (wanted.isStale) urgencies.set(wanted, distanceToBox(lens.eye, wanted.box) + (inView ? 0 : 1e9));
    };
    patch.lastUsed = stamp;

    const pixelMetres = distance / lens.focalLength;
    const finest = Math.log2((limits.minCellPixels * pixelMetres) / patch.spacing);
    const own = level + Math.max(finest, data ? coarsestWithin(data, limits.errorPixels * pixelMetres) : 0);
    const detail = clamp(mix(own, parentDetail, handover), level, COARSEST_DETAIL);

    const range = splitRange * (box.maxX - box.minX);
    const shouldSplit = level > 0 && distance < range * (inView ? 1 : OUT_OF_VIEW_RANGE);
    if (shouldSplit && !patch.isSplit && data) {
      const children = tree.childrenOf(patch);
      for (const child of children) {
        if (!child.data) Object.assign(child.box, { minY: box.minY, maxY: box.maxY });
        child.isSplit = false;
        want(child);
      }
      patch.isSplit = children.every((child) => child.data);
      patch.lateness = patch.isSplit && limits.easesIn ? 1 : 0;
    } else if (!shouldSplit && patch.isSplit) {
      want(patch);
      patch.isSplit = patch.isStale || patch.isLoading;
    }

    if (patch.isSplit) {
      const share = data
        ? Math.max(patch.lateness, shareBetween(HANDOVER_START * range, range, distance))
        : 0;
      if (patch.lateness > 0) easing.push(patch);
      if (share > 0 && patch.isStale) outdated.push(patch);
      const children = tree.childrenOf(patch);
      for (const child of children) visit(child, detail, share);
      box.minY = Math.min(...children.map((child) => child.box.minY));
      box.maxY = Math.max(...children.map((child) => child.box.maxY));
    } else if (data) {
      if (patch.isStale) outdated.push(patch);
      const step = 2 ** (Math.floor(detail) - level);
      shown.push({ patch, data, step, morph: detail % 1, blur: handover, distance, inView });
      if (inView) triangles += data.topology.indices(step).length / 3;
    } else {
      want(patch);
    }
  }

  for (const root of tree.roots) visit(root, 0, 0);
  shown.sort((a, b) => a.distance - b.distance);
  const wanted = [...urgencies].sort((a, b) => a[1] - b[1]).map(([patch]) => patch);
  return { shown, outdated, wanted, easing, triangles };
}

export function coarsen(limits: DetailLimits, by: number): DetailLimits {
  return { ...limits, errorPixels: limits.errorPixels * by, minCellPixels: limits.minCellPixels * by };
}

/** Splits and merges the tree's patches to suit the lens. `stamp` goes into `lastUsed` of those it needs. */
export function selectPatches(
  tree: PatchTree,
  lens: Lens,
  limits: DetailLimits,
  stamp: number,
): PatchSelection {
  const attempt = (coarseness: number) => selectOnce(tree, lens, coarsen(limits, coarseness), stamp);
  let selection = attempt(1);
  for (
    let coarseness = 1.1;
    selection.triangles > limits.maxTriangles && coarseness < 64;
    coarseness *= 1.1
  ) {
    selection = attempt(coarseness);
  }
  return selection;
}
