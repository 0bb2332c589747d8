/** One edit for many objects, stored column by column, so that each takes a few bytes. */
import { readVarInt, readVarUint } from 'lib0/decoding';
import { writeVarInt, writeVarUint } from 'lib0/encoding';
import { InputError } from '../base/input-error.js';
import { boundsOfCorners } from '../terrain/area/outline.js';
import {
  boolean,
  color,
  type Fields,
  list,
  number,
  optional,
  type Parameter,
  record,
  refuse,
  strokeId,
  text,
  type Values,
} from '../terrain/parameters/index.js';
import { MAX_HEIGHT_METRES, union } from '../terrain/space.js';
import { defineTool, type ToolDefinition } from '../terrain/tool.js';
import { PLACEABLE_MODELS } from './models.js';
import { assetsAmong, boundsAt, MAX_OBJECT_NAME_LENGTH, MAX_SCALE, MIN_SCALE, model } from './parameters.js';
import type { ObjectValues } from './tools.js';

export const MAX_BATCH = 5000;
const COUNT = { min: 1, max: MAX_BATCH };

function readLength(decoder: Parameters<typeof readVarUint>[0]): number {
  const count = readVarUint(decoder);
  return count >= 1 && count <= MAX_BATCH ? count : refuse(count, `1 to ${MAX_BATCH} entries`);
}

/** Each id is stored as the length of the start that it shares with the one before, and then the rest. */
function idColumn(description: string): Parameter<readonly string[]> {
  const [id, rest] = [text('An id.', { min: 1, max: 64 }), text('', { max: 64 })];
  const plain = list(description, id, COUNT);
  return {
    ...plain,
    info: { type: 'ids', description, ...COUNT },
    write(encoder, ids) {
      writeVarUint(encoder, ids.length);
      ids.forEach((id, index) => {
        const before = ids[index - 1] ?? '';
        let shared = 0;
        // Stopping at ASCII never cuts a character in two.
        while (id[shared] === before[shared] && id.charCodeAt(shared) < 128) shared++;
        writeVarUint(encoder, shared);
        rest.write(encoder, id.slice(shared));
      });
    },
    read(decoder) {
      let last = '';
      const next = () => (last = id.parse(last.slice(0, readVarUint(decoder)) + rest.read(decoder), 1));
      return Array.from({ length: readLength(decoder) }, next);
    },
  };
}

/** Each number is stored as its difference from the one before. A zero is followed by the count of further zeros. */
function column(description: string, min: number, max: number, steps: number) {
  const entry = number('', { min, max, steps });
  return optional<readonly number[]>({
    ...list(description, entry, COUNT),
    info: { type: 'column', description, min, max },
    write(encoder, values) {
      writeVarUint(encoder, values.length);
      for (let index = 0; index < values.length; index++) {
        const change = Math.round(values[index] * steps) - Math.round((values[index - 1] ?? 0) * steps);
        writeVarInt(encoder, change);
        if (change !== 0) continue;
        const start = index;
        while (values[index + 1] === values[start]) index++;
        writeVarUint(encoder, index - start);
      }
    },
    read(decoder) {
      let [whole, zeros] = [0, 0];
      return Array.from({ length: readLength(decoder) }, () => {
        const change = zeros > 0 ? undefined : readVarInt(decoder);
        zeros = change === 0 ? readVarUint(decoder) : Math.max(0, zeros - 1);
        return entry.parse((whole += change ?? 0) / steps, 1);
      });
    },
  });
}

const degrees = (description: string) => column(description, -360, 360, 100);
const metres = (description: string) => column(description, -MAX_HEIGHT_METRES, MAX_HEIGHT_METRES, 1000);
const factors = (description: string) => column(description, MIN_SCALE, MAX_SCALE, 1000);

const columns = {
  x: column('Metres east.', -1e9, 1e9, 1000),
  z: column('Metres south.', -1e9, 1e9, 1000),
  above: metres('Heights above the ground.'),
  y: metres('Fixed heights.'),
  turn: degrees('Turns, clockwise from above.'),
  tiltX: degrees('Tilts about x.'),
  tiltZ: degrees('Tilts about z.'),
  scaleX: factors('Scales along x.'),
  scaleY: factors('Scales along y. Those along x if omitted.'),
  scaleZ: factors('Scales along z. Those along x if omitted.'),
  sort: column('For each object, its place in `sorts`, from 0.', 0, MAX_BATCH, 1),
};

const firstSort = {
  model: model('A built-in model, or the hash of an imported one.'),
  name: text('Its name.', { max: MAX_OBJECT_NAME_LENGTH }),
  color: color("Multiplies the model's colours."),
  solid: boolean('Whether it stops a walker.'),
  scattered: boolean('Whether it is part of a forest.'),
};

const parametersWith = <F extends Fields>(sort: F) => ({
  ids: idColumn('The objects. Every column has an entry for each.'),
  delete: optional(boolean('Deletes them.')),
  ...columns,
  sorts: optional(list('What new objects have in common.', record('One sort of object.', sort), COUNT)),
});

const firstParameters = parametersWith(firstSort);
type FirstBatch = Values<typeof firstParameters>;

const parameters = parametersWith({
  ...firstSort,
  model: model(firstSort.model.info.description, PLACEABLE_MODELS),
  forest: optional(strokeId("The forest that it is part of, if not this edit's own stroke.")),
});
export type Batch = Values<typeof parameters>;

const shared = {
  name: 'objects',
  description: 'Places, changes or deletes many objects at once. The edits that move an area write these.',
  maskable: true,
  check(values) {
    const { ids, sort, sorts = [] } = values;
    for (const name of Object.keys(columns) as (keyof typeof columns)[]) {
      const { length } = values[name] ?? ids;
      if (length !== ids.length)
        throw new InputError(`${name}: expected one for each of the ${ids.length} ids, but got ${length}.`);
    }
    if (!values.x !== !values.z || !values.tiltX !== !values.tiltZ)
      throw new InputError('x goes with z, and tiltX with tiltZ.');
    if (values.above && values.y) throw new InputError('give above or y, not both.');
    if (sort?.some((index) => index >= sorts.length))
      throw new InputError('sort: an entry is past the sorts.');
  },
  assets: ({ sorts = [] }) => [...new Set(assetsAmong(sorts.map(({ model }) => model)))],
  assetKind: () => 'a model',
  place({ x, z }, { cell }) {
    if (!x || !z) return undefined;
    const { minX, minZ, maxX, maxZ } = boundsOfCorners(x.map((x, index) => ({ x, z: z[index] })));
    return union(boundsAt([minX, minZ], cell), boundsAt([maxX, maxZ], cell));
  },
} satisfies ToolDefinition<FirstBatch>;

const firstBatch = defineTool({ ...shared, parameters: firstParameters });
export const objectBatch = defineTool({ ...shared, previous: firstBatch, parameters });

/** What a batch says about one object, as an `object` edit would. Unlike that edit, it leaves a tree part of a forest. */
export type BatchRow = Partial<ObjectValues> & {
  readonly id: string;
  readonly scattered?: boolean;
  readonly forest?: string | undefined;
};

export function rowsOfBatch(batch: Batch): BatchRow[] {
  const { x, z, tiltX, tiltZ, scaleX, scaleY = scaleX, scaleZ = scaleX, sort, sorts } = batch;
  return batch.ids.map((id, index) => ({
    id,
    delete: batch.delete,
    at: x && z && [x[index], z[index]],
    above: batch.above?.[index],
    y: batch.y?.[index],
    turn: batch.turn?.[index],
    tilt: tiltX && tiltZ && [tiltX[index], tiltZ[index]],
    scale: scaleX && scaleY && scaleZ && [scaleX[index], scaleY[index], scaleZ[index]],
    ...(sort && sorts?.[sort[index]]),
  }));
}
