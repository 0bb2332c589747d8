import { EditError } from '../../base/input-error.js';
import { blockBounds, type Bounds, overlaps, union } from '../../terrain/space.js';
import { addBlock } from '../../terrain/tools/blocks.js';
import type { Clock } from './clock.js';
import { encodeValues, footprintOf, type Piece } from './content.js';
import { Edit } from './edit.js';
import { encodeEdit, type SeenList } from './envelope.js';
import type { EditLog } from './log.js';
import { storedNameOf } from './registry.js';

/** One opening of a world: it numbers and stamps the edits made there. */
export class Replica {
  private sequence = 0;
  private strokes = 0;
  /** The counts of other replicas that this one's edits have listed so far. */
  private readonly listed = new Map<string, number>();

  constructor(
    readonly id: string,
    private readonly log: EditLog,
    private readonly clock: Clock,
  ) {}

  nextStrokeNumber(): number {
    return this.strokes++;
  }

  /** Makes edits of all the pieces, or throws and makes none. The caller must add them to the log. */
  createEdits(pieces: readonly Piece[], author: string): Edit[] {
    const { creation } = this.log;
    const footprints = pieces.map(({ content }) => creation && footprintOf(content, creation));
    const newlySeen = this.listFor(
      pieces,
      footprints.filter((bounds) => bounds !== undefined),
      author,
    );
    const time = this.clock.wallMs;
    const edits = pieces.map(({ content, strokeNumber, piece }, index) => {
      const { kind, values } = content;
      if (kind.completion?.(values)) throw new EditError([kind.name], 'the height to reach is missing.');
      const { stampMs, counter } = this.clock.next(time);
      const envelope = {
        stampMs,
        counter,
        replica: this.id,
        sequence: this.sequence + index,
        strokeNumber,
        piece,
        author,
        time,
        footprint: footprints[index],
        assets: [...new Set(kind.assets?.(values))],
        tool: storedNameOf(kind, content.mask !== undefined),
        version: kind.version,
      };
      const edit = new Edit(
        encodeEdit(envelope, encodeValues(content), index === 0 ? newlySeen : []),
        this.log.registry,
      );
      if (!edit.isValid()) throw new EditError([kind.name], 'a value is out of its range.');
      return edit;
    });
    this.sequence += edits.length;
    if (edits.length > 0) for (const [replica, count] of newlySeen) this.listed.set(replica, count);
    return edits;
  }

  /** The replicas that a reader may ask about these edits, where their counts are not listed yet. See seen.ts. */
  private listFor(pieces: readonly Piece[], footprints: readonly Bounds[], author: string): SeenList {
    const { log } = this;
    const bounds = footprints.length > 0 ? footprints.reduce(union) : undefined;
    // Whether work keeps a retracted block on the land depends on which retractions its author had seen.
    const isAtRetractedBlock =
      bounds &&
      log
        .ofKind(addBlock)
        .some(
          (added) =>
            !(log.isInForce(added) && log.teamForce.has(added)) &&
            overlaps(blockBounds(added.values.block), bounds),
        );
    const replicas =
      isAtRetractedBlock || pieces.some(({ content }) => content.kind.recordsSeen?.(content.values))
        ? log.vector().keys()
        : new Set([...log.creators, ...(bounds ? log.seen.replicasAt(bounds, author) : [])]);
    return Array.from(replicas, (replica) => [replica, log.countOf(replica)] as const).filter(
      ([replica, count]) => replica !== this.id && count !== this.listed.get(replica),
    );
  }
}
