/** The picture of the team's paper map, which everyone can lay over the ground. */
import { spot, type Spot } from '../../objects/parameters.js';
import { asset, boolean, number, optional } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export interface PaperMap {
  readonly image: string;
  readonly at: Spot;
  readonly width: number;
  readonly turn: number;
}

export const paperMap = defineTool({
  name: 'paper-map',
  description: "Sets, moves or removes the picture of the team's map. Omitted fields stay as they are.",
  role: 'setting',
  parameters: {
    image: optional(asset('A PNG, JPEG or WebP picture.')),
    at: optional(spot("Where the picture's centre lies.")),
    width: optional(number("The picture's width.", { min: 1, max: 10_000_000, unit: 'm', steps: 100 })),
    turn: optional(number('Its turn, clockwise from above.', { min: -360, max: 360, unit: '°', steps: 100 })),
    delete: optional(boolean('Removes the picture.')),
  },
  assets: ({ image }) => (image ? [image] : []),
  assetKind: () => 'a picture',
});

export function paperMapOf(log: EditLog, filter?: LogFilter): PaperMap | undefined {
  let map: PaperMap | undefined;
  for (const { values } of editsInForce(log, paperMap, filter)) {
    const {
      image = map?.image,
      at = map?.at ?? [0, 0],
      width = map?.width ?? 256,
      turn = map?.turn ?? 0,
    } = values;
    map = image && !values.delete ? { image, at, width, turn } : undefined;
  }
  return map;
}
