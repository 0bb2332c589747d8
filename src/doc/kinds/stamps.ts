/** A world's own stamps, made from imported heightmaps. */
import { encodeHeightAsset } from '../../terrain/height-asset.js';
import { asset, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { STAMP_FULL_HEIGHT } from '../../terrain/tools/stamp.js';
import type { EditContent } from '../log/content.js';
import type { EditLog } from '../log/log.js';
import type { WorldDoc } from '../world-doc.js';

const MAX_NAME_LENGTH = 60;
const MAX_SAMPLES_ACROSS = 513;

export const addStamp = defineTool({
  name: 'add-stamp',
  description: "Offers a heightmap among the world's stamps. `terrajam import --stamp` makes its asset.",
  role: 'setting',
  parameters: {
    name: text('What to call it.', { min: 1, max: MAX_NAME_LENGTH }),
    asset: asset('Its heights.'),
  },
  assets: ({ asset }) => [asset],
  assetKind: () => 'heights',
});

/** Oldest first, each picture once. */
export function stampsOf(log: EditLog): { name: string; asset: string }[] {
  const added = log.ofKind(addStamp).filter((edit) => log.isInForce(edit));
  return [...new Map(added.map(({ values }) => [values.asset, values])).values()];
}

export interface StampPicture {
  readonly columns: number;
  readonly rows: number;
  /** From 0 to 1, north row first. */
  readonly heights: Float32Array;
}

/** Adds the picture to the world's assets, averaged down if it is large. Commit the result to offer it. */
export function stampContent(
  doc: WorldDoc,
  name: string,
  { columns, rows, heights }: StampPicture,
): EditContent {
  const shrink = Math.max(1, Math.max(columns, rows) / MAX_SAMPLES_ACROSS);
  const [width, depth] = [columns, rows].map((count) => Math.max(2, Math.round(count / shrink)));
  const span = (index: number, from: number, to: number) => {
    const first = Math.floor((index * from) / to);
    return [first, Math.max(first + 1, Math.floor(((index + 1) * from) / to))];
  };
  const codes = new Int32Array(width * depth).map((_, index) => {
    const [west, east] = span(index % width, columns, width);
    const [north, south] = span(Math.floor(index / width), rows, depth);
    let sum = 0;
    for (let row = north; row < south; row++)
      for (let column = west; column < east; column++) sum += heights[row * columns + column] || 0;
    return Math.round(STAMP_FULL_HEIGHT * Math.max(0, Math.min(1, sum / ((east - west) * (south - north)))));
  });
  const hash = doc.assets.add(encodeHeightAsset(codes, width));
  return doc.content(addStamp, { name: name.slice(0, MAX_NAME_LENGTH) || 'Stamp', asset: hash });
}
