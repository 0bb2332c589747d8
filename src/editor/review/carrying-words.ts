import { plural } from '../../base/plural.js';
import { type Carrying, clearArea, moveArea } from '../../doc/kinds/areas.js';
import type { Edit, ValidEdit } from '../../doc/log/edit.js';
import { objectBatch } from '../../objects/batch.js';
import { outlinesOf } from '../../terrain/area/index.js';

const COMPASS = ['east', 'south-east', 'south', 'south-west', 'west', 'north-west', 'north', 'north-east'];
const NAMED = ['road', 'river', 'lake', 'zone', 'path', 'marker'];
const metres = (value: number) => `${Number(Math.abs(value).toFixed(1))} m`;

/** " with 2,000 objects and 1 road", or nothing. */
function cargoWords(pieces: readonly Edit[], isClearing: boolean): string {
  // A tree that moves is taken off its site and put down again, and counts once.
  const objects = pieces.reduce(
    (sum, edit) =>
      sum + (edit.is(objectBatch) && (isClearing || !edit.values.delete) ? edit.values.ids.length : 0),
    0,
  );
  const counts = NAMED.map((noun) => [pieces.filter(({ tool }) => tool === noun).length, noun] as const);
  const parts = [[objects, 'object'] as const, ...counts].flatMap(([count, noun]) =>
    count > 0 ? plural(count, noun) : [],
  );
  return parts.length > 0 ? ` with ${new Intl.ListFormat('en-GB').format(parts)}` : '';
}

/** "move of an area 100 m east with 12 objects and 1 road", for the stroke that an edit of a carrying tool leads. */
export function carryingWords(edit: ValidEdit, pieces: readonly Edit[]): string {
  const values = edit.values as Carrying;
  const cargo = cargoWords(pieces, edit.isOf(clearArea));
  if (edit.isOf(clearArea)) return `clearing of an area${cargo}`;
  if (outlinesOf(values).length === 0) return `pasting of an area${cargo}`;
  const {
    by: [east, south],
    turn,
    mirror,
    lift,
  } = values;
  const heading = COMPASS[(Math.round((4 * Math.atan2(south, east)) / Math.PI) + 8) % 8];
  const way = [
    (east !== 0 || south !== 0) && ` ${metres(Math.hypot(east, south))} ${heading}`,
    Math.abs(lift) >= 0.05 && ` ${metres(lift)} ${lift > 0 ? 'up' : 'down'}`,
  ].filter(Boolean);
  const changes = [mirror !== 'none' && 'mirrored', turn % 360 !== 0 && `turned ${turn}°`].filter(Boolean);
  const how = changes.length > 0 ? ` (${changes.join(' and ')})` : '';
  return `${edit.isOf(moveArea) ? 'move' : 'copy'} of an area${way.join(' and')}${how}${cargo}`;
}
