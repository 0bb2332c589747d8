import { createDecoder } from 'lib0/decoding';
import { compareBytes } from '../../base/bytes.js';
import type { Mask } from '../../terrain/area/index.js';
import type { Bounds } from '../../terrain/space.js';
import { isVersionOf, type Tool } from '../../terrain/tool.js';
import { compareStamps, type Stamp } from './clock.js';
import { decodeMask, decodeValues } from './content.js';
import { readEnvelope, readSeenList, type SeenList } from './envelope.js';
import type { Identified, Registry } from './registry.js';

export const strokeIdOf = (replica: string, strokeNumber: number): string => `${replica}.${strokeNumber}`;

/** An edit of a known tool whose parameters are valid. */
export type ValidEdit<V = unknown> = Edit & { readonly kind: Tool<V>; readonly values: V };

/**
 * Edits do not keep their decoded values, which would make a long log several times larger. A replay reads one edit's
 * values several times in a row, so remembering only the last ones saves most of the decoding.
 */
let lastDecoded: { edit: Edit; values: unknown; mask: Mask | undefined } | undefined;

/** One immutable entry of the log. */
export class Edit implements Stamp {
  readonly replica: string;
  readonly sequence: number;
  readonly strokeNumber: number;
  readonly piece: number;
  readonly author: string;
  readonly stampMs: number;
  readonly counter: bigint;
  readonly time: number;
  readonly footprint: Bounds | undefined;
  readonly assets: readonly string[];
  /** The tool's name, as scripts and review use it. */
  readonly tool: string;
  readonly version: number;
  /** The version of the tool that the edit was written as. Undefined if the registry lacks it. */
  readonly kind: Tool | undefined;
  private readonly identified: Identified;
  private readonly seenAt: number;
  private readonly valuesStart: number;
  private strokeId: string | undefined = undefined;
  private validity: boolean | undefined = undefined;

  /** Throws if the bytes have no envelope. Nobody may change them afterwards. */
  constructor(
    readonly bytes: Uint8Array,
    registry: Registry,
  ) {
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
    this.seenAt = envelope.seenAt;
    this.footprint = envelope.footprint;
    this.assets = envelope.assets;
    this.identified = registry.identify(envelope.tool, envelope.version);
    this.tool = this.identified.name;
    this.version = envelope.version;
    this.kind = this.identified.kind;
    this.valuesStart = decoder.pos;
  }

  get id(): string {
    return `${this.replica}:${this.sequence}`;
  }

  get stroke(): string {
    return (this.strokeId ??= strokeIdOf(this.replica, this.strokeNumber));
  }

  /** The tool's role, or for an unknown edit the registry's best guess at it. */
  get role(): Tool['role'] {
    return this.identified.role;
  }

  /** Whether the world is whole without it, for a release that does not know it. */
  get isIgnorable(): boolean {
    return this.identified.ignorable;
  }

  get listsSeen(): boolean {
    return this.seenAt > 0;
  }

  /** How many edits of other replicas the author had, where this replica had not yet said so. Decoded when read. */
  get newlySeen(): SeenList {
    return readSeenList(this.bytes, this.seenAt);
  }

  /** The parameters, in the shape of the tool's newest version. Decoded when read, and only for a valid edit. */
  get values(): unknown {
    return this.decoded().values;
  }

  /** Where it may act, if it was made under a lock or in a selection. */
  get mask(): Mask | undefined {
    return this.identified.isMasked && this.isValid() ? this.decoded().mask : undefined;
  }

  /** Whether the tool is known and the parameters are within its limits. Every peer that knows the tool agrees. */
  isValid(): this is ValidEdit {
    return (this.validity ??= this.validate());
  }

  /** Whether it is of any known version of the tool. Unlike `is`, this decodes nothing. */
  isOf(tool: Tool): boolean {
    return isVersionOf(this.kind, tool);
  }

  /** Whether it is a valid edit of any known version of the tool. */
  is<V>(tool: Tool<V>): this is ValidEdit<V> {
    return this.isOf(tool) && this.isValid();
  }

  private decoded(): NonNullable<typeof lastDecoded> {
    if (lastDecoded?.edit !== this) {
      const { kind, laterDefaults, isMasked } = this.identified;
      const masked = isMasked ? decodeMask(this.bytes, this.valuesStart) : undefined;
      const stored = kind && decodeValues(kind, this.bytes, masked?.end ?? this.valuesStart);
      lastDecoded = {
        edit: this,
        values: laterDefaults ? { ...laterDefaults, ...(stored as object) } : stored,
        mask: masked?.mask,
      };
    }
    return lastDecoded;
  }

  private validate(): boolean {
    const { kind } = this;
    if (!kind) return false;
    try {
      const { values } = this;
      kind.check?.(values);
      return (
        !kind.completion?.(values) &&
        !kind.pieces?.(values) &&
        (kind.assets?.(values) ?? []).every((hash) => this.assets.includes(hash))
      );
    } catch {
      return false;
    }
  }
}

/** The edit in these bytes, or undefined if they are none. */
export function decodeEdit(bytes: Uint8Array, registry: Registry): Edit | undefined {
  try {
    return new Edit(bytes, registry);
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
