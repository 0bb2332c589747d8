import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { readVarInt } from 'lib0/decoding';
import { writeUint8Array, writeVarInt, writeVarUint } from 'lib0/encoding';
import { readBytes, readCount } from '../../base/bytes.js';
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
import type { Edit, ValidEdit } from './edit.js';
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
    about: optional(hex('The author whose work is reverted or restored as a whole.', SHORT_ID_BYTES)),
    strokes,
  },
  // Review asks whether two reverts were made apart.
  recordsSeen: ({ reason }) => reason === 'revert',
});

/** Which edits are in force: all but those that a retraction in force names. */
export class Force {
  /** For each retracted stroke, the retractions in force that name it. */
  private readonly retractedBy = new Map<string, Edit[]>();
  private readonly standing = new Set<Edit>();

  /**
   * `retractions` must be in order. They are weighed from the last to the first, so one can only retract an earlier
   * one, and no cycle arises. The `withheld` strokes count as retracted whatever the log says.
   */
  constructor(retractions: readonly Edit[], withheld: Iterable<string> = []) {
    for (const stroke of withheld) this.retractedBy.set(stroke, []);
    for (const edit of retractions.toReversed()) {
      if (!edit.is(retract) || this.retractedBy.has(edit.stroke)) continue;
      this.standing.add(edit);
      for (const stroke of strokesNamedBy(edit)) {
        const others = this.retractedBy.get(stroke);
        if (others) others.push(edit);
        else this.retractedBy.set(stroke, [edit]);
      }
    }
  }

  /** Whether no retraction stands against the edit. It may still be invalid. */
  has(edit: Edit): boolean {
    if (edit.isOf(retract)) return this.standing.has(edit);
    return this.retractedBy.size === 0 || !this.retractedBy.has(edit.stroke) || edit.tool === 'create';
  }

  /** Whether the stroke is retracted or withheld. */
  retracts(stroke: string): boolean {
    return this.retractedBy.has(stroke);
  }

  /** The retractions in force that take the edit out of force. */
  retractionsOf(edit: Edit): readonly Edit[] {
    return this.has(edit) ? [] : (this.retractedBy.get(edit.stroke) ?? []);
  }
}

const decoded = new WeakMap<Edit, readonly string[]>();

/** A `Force` is built anew whenever a retraction arrives, so each retraction's list is decoded once and kept. */
export function strokesNamedBy(edit: ValidEdit<{ strokes: readonly string[] }>): readonly string[] {
  const strokes = decoded.get(edit) ?? edit.values.strokes;
  decoded.set(edit, strokes);
  return strokes;
}
