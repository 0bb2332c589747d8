import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { readVarInt } from 'lib0/decoding';
import { writeUint8Array, writeVarInt, writeVarUint } from 'lib0/encoding';
import { readBytes, readCount } from '../../base/bytes.js';
import { entryOf, firstIndexWhere } from '../../base/collections.js';
import {
  choice,
  hex,
  list,
  optional,
  type Parameter,
  refuse,
  strokeId,
} from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { contentOf, type EditContent } from './content.js';
import { compareEdits, type Edit, type ValidEdit } from './edit.js';
import { SHORT_ID_BYTES } from './ids.js';

/** The most strokes that one edit names. A longer retraction comes in several pieces. */
export const MAX_RETRACTED = 20_000;

/** Stored in runs of one replica, each number as its distance from the one before. */
const strokes: Parameter<readonly string[]> = {
  ...list('The strokes to take out of force.', strokeId(''), { min: 1, max: MAX_RETRACTED }),
  write(encoder, ids) {
    const byReplica = new Map<string, number[]>();
    for (const [replica, number] of ids.map((id) => id.split('.'))) {
      if (!byReplica.has(replica)) byReplica.set(replica, []);
      byReplica.get(replica)?.push(Number(number));
    }
    writeVarUint(encoder, byReplica.size);
    for (const [replica, numbers] of byReplica) {
      writeUint8Array(encoder, hexToBytes(replica));
      writeVarUint(encoder, numbers.length);
      numbers.forEach((number, index) => writeVarInt(encoder, number - (numbers[index - 1] ?? 0)));
    }
  },
  read(decoder) {
    const ids: string[] = [];
    for (let runs = readCount(decoder); runs > 0; runs--) {
      const replica = bytesToHex(readBytes(decoder, SHORT_ID_BYTES));
      for (let left = readCount(decoder), number = 0; left > 0; left--)
        ids.push(`${replica}.${(number += readVarInt(decoder))}`);
    }
    return ids.length > 0 && ids.length <= MAX_RETRACTED
      ? ids
      : refuse(ids.length, `1 to ${MAX_RETRACTED} strokes`);
  },
};

const REASONS = ['undo', 'redo', 'cancel', 'revert', 'restore'] as const;
export type RetractionReason = (typeof REASONS)[number];

export const retract = defineTool({
  name: 'retract',
  description: 'Takes strokes out of force. Retracting a retraction brings them back.',
  role: 'internal',
  parameters: {
    reason: choice('What the author did. It does not affect which edits are in force.', REASONS),
    about: optional(
      hex('The author whose work is reverted or restored as a whole, or else a draft.', SHORT_ID_BYTES),
    ),
    strokes,
  },
  // Review asks whether two reverts were made apart.
  recordsSeen: ({ reason }) => reason === 'revert',
});

interface RetractionValues {
  readonly reason: RetractionReason;
  readonly about: string | undefined;
  readonly strokes: readonly string[];
}

export type Retraction = ValidEdit<RetractionValues>;

/** The pieces of a retraction of any number of strokes. */
export const retractionsOfStrokes = (
  named: readonly string[],
  reason: RetractionReason,
  about?: string,
): EditContent[] =>
  Array.from({ length: Math.ceil(named.length / MAX_RETRACTED) }, (_, index) =>
    contentOf(
      retract,
      { reason, about, strokes: named.slice(index * MAX_RETRACTED, (index + 1) * MAX_RETRACTED) },
      1,
    ),
  );

const decoded = new WeakMap<Edit, RetractionValues>();

/** Every preview weighs all the retractions again, so each is decoded once and kept. */
export function valuesOfRetraction(edit: Retraction): RetractionValues {
  let values = decoded.get(edit);
  if (!values) decoded.set(edit, (values = edit.values));
  return values;
}

/** The draft's id, if the edit is a hold. See holds.ts. */
export function draftHeldBy(edit: Edit): string | undefined {
  if (!edit.is(retract)) return undefined;
  const { reason, about, strokes } = valuesOfRetraction(edit);
  return (reason === 'cancel' || reason === 'undo') && strokes.length === 1 ? about : undefined;
}

/**
 * Which edits are in force: all but those that a retraction in force names. A retraction can only retract an earlier
 * one, so no cycle arises. A log's `Force` changes in place as retractions arrive.
 */
export class Force {
  /**
   * Each stroke that a retraction came to stand against, or ceased to, in turn. A reader that keeps its place in this
   * list need look again only at the strokes after it.
   */
  readonly flips: string[] = [];
  /** For each retracted stroke, the retractions in force that name it. */
  private readonly retractedBy = new Map<string, Retraction[]>();
  private readonly retractionsByStroke = new Map<string, Retraction[]>();
  private readonly standing = new Set<Edit>();
  private readonly withheld: ReadonlySet<string>;

  /** The `withheld` strokes count as retracted whatever the log says, and the holds of `draft` do not count. */
  constructor(
    retractions: readonly Edit[],
    withheld: Iterable<string> = [],
    private readonly draft?: string,
  ) {
    this.withheld = new Set(withheld);
    this.add(retractions);
  }

  /** Takes in new retractions, which must be in order but may be earlier than others. It costs what they change. */
  add(retractions: readonly Edit[]): void {
    const toWeigh = retractions
      .filter((edit) => edit.is(retract))
      .filter((edit) => !this.withheld.has(edit.stroke))
      .filter((edit) => this.draft === undefined || draftHeldBy(edit) !== this.draft);
    for (const edit of toWeigh) entryOf(this.retractionsByStroke, edit.stroke, () => []).push(edit);
    const waiting = new Set(toWeigh);
    // Only later ones decide whether a retraction stands, so going from the last to the first weighs each once.
    for (let edit = toWeigh.pop(); edit; edit = toWeigh.pop()) {
      if (!this.reweigh(edit)) continue;
      for (const stroke of valuesOfRetraction(edit).strokes) {
        for (const named of this.retractionsByStroke.get(stroke) ?? []) {
          if (waiting.has(named) || compareEdits(named, edit) >= 0) continue;
          waiting.add(named);
          toWeigh.splice(
            firstIndexWhere(toWeigh, (other) => compareEdits(other, named) > 0),
            0,
            named,
          );
        }
      }
    }
  }

  /** Whether no retraction stands against the edit. It may still be invalid. */
  has(edit: Edit): boolean {
    if (edit.isOf(retract)) return this.standing.has(edit);
    const isNoneRetracted = this.retractedBy.size === 0 && this.withheld.size === 0;
    return isNoneRetracted || !this.retracts(edit.stroke) || edit.tool === 'create';
  }

  /** Whether a remark about a draft counts. Its own stroke retracts it, so only other strokes are asked. */
  stands({ stroke }: Edit): boolean {
    return !this.withheld.has(stroke) && !this.retractedBy.get(stroke)?.some((by) => by.stroke !== stroke);
  }

  /** Whether the stroke is retracted or withheld. */
  retracts(stroke: string): boolean {
    return this.retractedBy.has(stroke) || this.withheld.has(stroke);
  }

  /** The retractions in force that take the edit out of force, the latest first. */
  retractionsOf(edit: Edit): readonly Edit[] {
    const retractions = this.has(edit) ? undefined : this.retractedBy.get(edit.stroke);
    return retractions?.toSorted((a, b) => compareEdits(b, a)) ?? [];
  }

  /** Makes a retraction stand or fall, as those after it say. Returns whether that is a change. */
  private reweigh(edit: Retraction): boolean {
    const stands = !this.retractedBy.get(edit.stroke)?.some((by) => compareEdits(by, edit) > 0);
    if (stands === this.standing.has(edit)) return false;
    if (stands) this.standing.add(edit);
    else this.standing.delete(edit);
    for (const stroke of valuesOfRetraction(edit).strokes) {
      const against = entryOf(this.retractedBy, stroke, () => []);
      if (stands) against.push(edit);
      else against.splice(against.lastIndexOf(edit), 1);
      if (against.length === 0) this.retractedBy.delete(stroke);
      this.flips.push(stroke);
    }
    return true;
  }
}
