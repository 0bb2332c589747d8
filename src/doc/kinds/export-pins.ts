/** The origin, region and height range that a world's exports keep, so that they line up in the engine. */
import { InputError } from '../../base/input-error.js';
import { list, number, optional } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

/** Metres. */
export interface ExportPins {
  readonly origin?: readonly [x: number, z: number];
  readonly region?: readonly [west: number, north: number, east: number, south: number];
  readonly heightRange?: readonly [min: number, max: number];
}

const metres = (description: string, max: number) =>
  optional(list(description, number('Metres.', { min: -1e11, max: 1e11, unit: 'm' }), { max }));

export const pinExport = defineTool({
  name: 'pin-export',
  description:
    'Pins what exports keep the same. An omitted field stays as it is, and an empty list unpins it.',
  role: 'remark',
  parameters: {
    origin: metres("[x, z] of the place that becomes the engine's origin.", 2),
    region: metres('[west, north, east, south] of what is exported.', 4),
    heightRange: metres('[min, max]: what the lowest and highest 16-bit codes stand for.', 2),
  },
  check({ origin, region, heightRange }) {
    if (origin?.length === 1) throw new InputError('origin: expected [x, z].');
    if (region?.length && !(region[0] < region[2] && region[1] < region[3])) {
      throw new InputError('region: expected [west, north, east, south], with east and south the larger.');
    }
    if (heightRange?.length && !(heightRange[0] < heightRange[1])) {
      throw new InputError('heightRange: expected [min, max], with max the larger.');
    }
  },
});

/** The last edit in force wins, field by field. */
export function exportPinsOf(log: EditLog, filter?: LogFilter): ExportPins {
  const edits = editsInForce(log, pinExport, filter);
  const latest = Object.assign({}, ...edits.map(({ values }) => values)) as Record<
    string,
    number[] | undefined
  >;
  return Object.fromEntries(Object.entries(latest).filter(([, value]) => value?.length));
}
