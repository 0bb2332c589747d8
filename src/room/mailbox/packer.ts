import type { WorldDoc } from '../../doc/world-doc.js';
import { SMALLEST_CHARGE_BYTES, type Order, type Parcel } from '../../signaling/mailbox/protocol.js';
import type { Box } from './box.js';
import { BUNDLE_KINDS, namesOf, pack, PART_BYTES, storedBytesOf, type Bundle } from './bundles.js';
import type { AssetKeyOf } from './collector.js';
import { firstOf, isWithin, unionOf, without, type Ranges } from './ranges.js';
import type { FilledShelf } from './shelves.js';

/** How many bytes of edits go into a bundle when there are many to leave. */
const BUNDLE_BYTES = 96 * 1024;
/**
 * Small bundles pack badly, so this many of them are replaced by one, until that has grown past this size. A larger
 * size would make a returning peer download more of what it has.
 */
const MERGE_COUNT = 8;
const SMALL_BYTES = 32 * 1024;
/** A write takes no further parcel past this size, which keeps it within the server's limit for a message. */
const WRITE_BYTES = PART_BYTES / 2;
/** What is kept free of assets, as a share of the quota, so that they never stop the edits. */
const SHARE_FOR_EDITS = 1 / 32;

type NextWrite = Omit<Order, 'after'>;

export interface Survey {
  /** What the box has of the first shelf. */
  readonly edits: Ranges;
  /** Whether it has every asset that this peer could leave. */
  readonly hasAssets: boolean;
  /** Whether there is nothing to leave or to remove. */
  readonly isComplete: boolean;
}

/** Whether a write is as large as those of a long upload. */
export const isLarge = ({ add }: NextWrite): boolean =>
  add.reduce((sum, { body }) => sum + body.length, 0) > SMALL_BYTES;

/** What a box has of one shelf. */
interface Stock {
  /** Whole bundles that are fit to keep. */
  readonly sound: readonly { bundle: Bundle; ranges: Ranges }[];
  readonly boxed: Ranges;
  /** Bundles that are bad or outdated, and unfinished ones whose edits other bundles have. */
  readonly waste: readonly Bundle[];
}

/** Works out what an editor should write to the box next. It keeps no plan, since others write there too. */
export class Packer {
  /** The assets that the world's edits name. */
  readonly assets = new Set<string>();

  constructor(
    private readonly world: WorldDoc,
    private readonly shelves: readonly FilledShelf[],
    private readonly assetKeyOf: AssetKeyOf,
    private readonly bad: WeakSet<Uint8Array>,
  ) {}

  survey(box: Box): Survey {
    const stocks = this.shelves.map((shelf) => this.stockOf(box, shelf));
    const hasAssets = this.lackingAssets(box).length === 0;
    const hasEdits = stocks.every(({ boxed }, index) => isWithin(this.shelves[index].held(), boxed));
    const isComplete = hasAssets && hasEdits && this.wasteIn(box, stocks).length === 0;
    return { edits: stocks[0].boxed, hasAssets, isComplete };
  }

  /** The next write, or undefined if there is nothing to leave that has a chance to fit. Edits go before assets. */
  next(box: Box): NextWrite | undefined {
    const stocks = this.shelves.map((shelf) => this.stockOf(box, shelf));
    const waste = this.wasteIn(box, stocks);
    // What takes its place may have the same names, so it goes in a later write.
    if (waste.length > 0) return { add: [], remove: namesOf(waste) };
    return gather(this.editParcels(box, stocks)) ?? gather(this.assetParcels(box));
  }

  /** A write of edits alone, for a peer that can make only one more. */
  last(box: Box): NextWrite | undefined {
    const unmerged = this.shelves.map((shelf) => ({ ...this.stockOf(box, shelf), sound: [] }));
    return gather(this.editParcels(box, unmerged));
  }

  /** Whether `last` gives all that the box lacks. */
  lacksLittle(box: Box): boolean {
    const isLittle = (shelf: FilledShelf) => {
      const lacking = without(shelf.held(), this.stockOf(box, shelf).boxed);
      return isWithin(
        lacking,
        firstOf(lacking, SMALL_BYTES, (key, item) => shelf.sizeOf(key, item)),
      );
    };
    return this.lackingAssets(box).length === 0 && this.shelves.every(isLittle);
  }

  private stockOf(box: Box, shelf: FilledShelf): Stock {
    const sound: Stock['sound'][number][] = [];
    const unfinished: typeof sound = [];
    const waste: Bundle[] = [];
    for (const bundle of box.bundles.values()) {
      if (bundle.label[0] !== shelf.labels.kind) continue;
      const ranges = shelf.labels.rangesOf(bundle);
      if (!ranges || this.bad.has(bundle.label) || shelf.isOutdated(ranges)) waste.push(bundle);
      else (bundle.isWhole ? sound : unfinished).push({ bundle, ranges });
    }
    const boxed = unionOf(sound.map(({ ranges }) => ranges));
    for (const { bundle, ranges } of unfinished) if (isWithin(ranges, boxed)) waste.push(bundle);
    return { sound, boxed, waste };
  }

  /** The assets that this peer has and the box lacks. */
  private lackingAssets(box: Box): string[] {
    return [...this.assets].filter(
      (hash) => this.world.assets.has(hash) && !box.bundles.get(this.assetKeyOf(hash).id)?.isWhole,
    );
  }

  private wasteIn(box: Box, stocks: readonly Stock[]): Bundle[] {
    const isBadAsset = ({ label }: Bundle) => label[0] === BUNDLE_KINDS.asset && this.bad.has(label);
    return [...stocks.flatMap(({ waste }) => waste), ...[...box.bundles.values()].filter(isBadAsset)];
  }

  private *editParcels(box: Box, stocks: readonly Stock[]): Generator<Step> {
    for (const [index, shelf] of this.shelves.entries()) {
      const { sound, boxed } = stocks[index];
      const held = shelf.held();
      const lacking = firstOf(without(held, boxed), BUNDLE_BYTES, (key, item) => shelf.sizeOf(key, item));
      if (lacking.size === 0) continue;
      const small = sound.filter(
        ({ bundle, ranges }) => storedBytesOf(bundle) < SMALL_BYTES && isWithin(ranges, held),
      );
      const merged = small.length >= MERGE_COUNT ? small.slice(-MERGE_COUNT) : [];
      const ranges = unionOf([lacking, ...merged.map((old) => old.ranges)]);
      const { id, label } = shelf.labels.describe(ranges);
      const bundle = { id, label, content: shelf.encode(ranges), sealer: shelf.sealer };
      for (const parcel of pack(bundle, box.bundles.get(id)?.parts)) {
        yield { parcel, replaces: parcel.isLast ? namesOf(merged.map((old) => old.bundle)) : [] };
      }
    }
  }

  private *assetParcels(box: Box): Generator<Step> {
    let room = box.terms.roomBytes * (1 - SHARE_FOR_EDITS) - box.chargedBytes;
    for (const hash of this.lackingAssets(box)) {
      const [sealer, content] = [this.assetKeyOf(hash), this.world.assets.get(hash)!];
      const present = box.bundles.get(sealer.id)?.parts ?? [];
      // Part of an asset is of no use, so one that may not fit is not begun.
      const needed = content.length - present.length * PART_BYTES + SMALLEST_CHARGE_BYTES;
      if (needed > room) continue;
      room -= needed;
      const bundle = { id: sealer.id, label: Uint8Array.of(BUNDLE_KINDS.asset), content, sealer };
      for (const parcel of pack(bundle, present)) yield { parcel, replaces: [] };
    }
  }
}

interface Step {
  readonly parcel: Parcel;
  readonly replaces: readonly string[];
}

function gather(steps: Iterable<Step>): NextWrite | undefined {
  const change = { add: [] as Parcel[], remove: [] as string[] };
  let size = 0;
  for (const { parcel, replaces } of steps) {
    change.add.push(parcel);
    change.remove.push(...replaces);
    size += parcel.label.length + parcel.body.length;
    if (size > WRITE_BYTES) break;
  }
  return change.add.length > 0 ? change : undefined;
}
