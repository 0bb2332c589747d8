import { createDecoder } from 'lib0/decoding';
import { compareBytes } from '../../base/bytes.js';
import type { Bounds } from '../../terrain/space.js';
import type { Tool } from '../../terrain/tool.js';
import { findTool } from '../kinds/index.js';
import { compareStamps } from './clock.js';
import { decodeValues } from './content.js';
import { type Envelope, readEnvelope } from './envelope.js';

export const strokeIdOf = (replica: string, strokeNumber: number): string => `${replica}.${strokeNumber}`;

/** An edit of a known tool whose parameters are valid. */
export type ValidEdit<V = unknown> = Edit & { readonly kind: Tool<V>; readonly values: V };

/** An edit is judged, placed and run in one go, so remembering one saves most decoding at no cost in memory. */
let lastDecoded: { bytes: Uint8Array; values: unknown } | undefined;

/** One immutable entry of the log. */
export class Edit implements Envelope {
  readonly replica: string;
  readonly sequence: number;
  readonly strokeNumber: number;
  readonly piece: number;
  readonly author: string;
  readonly stampMs: number;
  readonly counter: bigint;
  readonly time: number;
  readonly newlySeen: Envelope['newlySeen'];
  readonly footprint: Bounds | undefined;
  readonly assets: readonly string[];
  readonly tool: string;
  readonly version: number;
  /** Undefined if this release does not know the tool or its version. */
  readonly kind: Tool | undefined;
  private readonly valuesStart: number;
  private strokeId: string | undefined = undefined;
  private validity: boolean | undefined = undefined;

  /** Throws if the bytes have no envelope. Nobody may change them afterwards. */
  constructor(readonly bytes: Uint8Array) {
    const decoder = createDecoder(bytes);
    const envelope = readEnvelope(decoder);
    this.replica = envelope.replica;
    this.sequence = envelope.sequence;
    this.strokeNumber = envelope.strokeNumber;
    this.piece = envelope.piece;
    this.author = envelope.author;
    this.stampMs = envelope.stampMs;
    this.counter = envelope.counter;
    this.time = envelope.time;
    this.newlySeen = envelope.newlySeen;
    this.footprint = envelope.footprint;
    this.assets = envelope.assets;
    this.tool = envelope.tool;
    this.version = envelope.version;
    this.kind = findTool(envelope.tool, envelope.version);
    this.valuesStart = decoder.pos;
  }

  get id(): string {
    return `${this.replica}:${this.sequence}`;
  }

  get stroke(): string {
    return (this.strokeId ??= strokeIdOf(this.replica, this.strokeNumber));
  }

  /** The tool's parameters, decoded when read. Only for a valid edit. */
  get values(): unknown {
    if (lastDecoded?.bytes !== this.bytes) {
      lastDecoded = {
        bytes: this.bytes,
        values: this.kind && decodeValues(this.kind, this.bytes, this.valuesStart),
      };
    }
    return lastDecoded.values;
  }

  /** Every peer judges by the same rule, and only when it first needs to. */
  isValid(): this is ValidEdit {
    return (this.validity ??= this.judge());
  }

  is<V>(kind: Tool<V>): this is ValidEdit<V> {
    return this.kind === kind && this.isValid();
  }

  private judge(): boolean {
    const { kind } = this;
    if (!kind) return false;
    try {
      const { values } = this;
      kind.check?.(values);
      return (
        !kind.completion?.(values) &&
        (kind.assets?.(values) ?? []).every((hash) => this.assets.includes(hash))
      );
    } catch {
      return false;
    }
  }
}

/** The edit in these bytes, or undefined if they are none. */
export function decodeEdit(bytes: Uint8Array): Edit | undefined {
  try {
    return new Edit(bytes);
  } catch {
    return undefined;
  }
}

/** The one agreed order. Only equal bytes compare as equal. */
export function compareEdits(a: Edit, b: Edit): number {
  if (a === b) return 0;
  const byReplica = a.replica < b.replica ? -1 : a.replica > b.replica ? 1 : 0;
  return compareStamps(a, b) || byReplica || a.sequence - b.sequence || compareBytes(a.bytes, b.bytes);
}
