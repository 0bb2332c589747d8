/** A world's own stamps, made from imported heightmaps. */
import { asset, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const MAX_STAMP_NAME_LENGTH = 60;

export const addStamp = defineTool({
  name: 'add-stamp',
  description: "Offers a heightmap among the world's stamps. `terrajam import --stamp` makes its asset.",
  role: 'setting',
  parameters: {
    name: text('What to call it.', { min: 1, max: MAX_STAMP_NAME_LENGTH }),
    asset: asset('Its heights.'),
  },
  assets: ({ asset }) => [asset],
  assetKind: () => 'heights',
});

/** Oldest first, each picture once. */
export function stampsOf(log: EditLog, filter?: LogFilter): { name: string; asset: string }[] {
  const added = editsInForce(log, addStamp, filter);
  return [...new Map(added.map(({ values }) => [values.asset, values])).values()];
}
