import { lakesOf } from '../doc/kinds/water.js';
import { sceneryOf } from '../doc/state/objects.js';
import { fingerprintWithZones, pathsOf, zonesOf } from '../doc/state/zones.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { fingerprintWith } from '../objects/scenery.js';
import type { LandDigest } from '../terrain/replay/digest.js';
import type { Layout } from '../terrain/source.js';
import { extentOf } from '../terrain/space.js';
import { fingerprintWithLakes } from '../terrain/water/lake.js';

export interface Summary {
  readonly id: string;
  readonly name: string;
  /** Vertices of the blocks' bounding box. */
  readonly width: number;
  readonly height: number;
  readonly blocks: number;
  readonly cell: number;
  readonly minHeight: number;
  readonly maxHeight: number;
  /** The strokes and other changes to the land and its objects that are in force. */
  readonly edits: number;
  readonly authors: readonly { id: string; name: string; color: string; edits: number }[];
  readonly objects: number;
  readonly markers: number;
  readonly zones: number;
  readonly paths: number;
  readonly missingAssets: number;
  /** Edits that need a newer release. */
  readonly unknownEdits: number;
  /** Edits that need a newer release, but change nothing in the level, such as a new kind of remark. */
  readonly ignoredEdits: number;
  /** Edits that are damaged or past a limit, and so skipped. */
  readonly invalidEdits: number;
  /** A hash of what shows: not of ids, authors or history. */
  readonly fingerprint: string;
}

export function summarize(doc: WorldDoc, { blocks, cell }: Layout, digest: LandDigest): Summary {
  const extent = extentOf(blocks);
  const authors = doc.authors().map(({ id, name, color, edits }) => ({ id, name, color, edits }));
  const scenery = sceneryOf(doc.log);
  return {
    id: doc.id,
    name: doc.settings.name,
    width: extent ? extent.maxX - extent.minX + 1 : 0,
    height: extent ? extent.maxZ - extent.minZ + 1 : 0,
    blocks: blocks.length,
    cell,
    minHeight: digest.minHeight,
    maxHeight: digest.maxHeight,
    edits: authors.reduce((sum, { edits }) => sum + edits, 0),
    authors,
    objects: scenery.objects.size,
    markers: scenery.markers.size,
    zones: zonesOf(doc.log).size,
    paths: pathsOf(doc.log).size,
    missingAssets: doc.missingAssets({ inForce: true }).length,
    unknownEdits: doc.log.unknown,
    ignoredEdits: doc.log.ignored,
    invalidEdits: doc.log.invalid,
    fingerprint: fingerprintWithZones(
      fingerprintWithLakes(fingerprintWith(digest.fingerprint, scenery), lakesOf(doc.log)),
      doc.log,
    ),
  };
}
