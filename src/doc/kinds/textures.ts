/** A layer's own pictures, and the colour map that lies over the whole land. */
import { InputError } from '../../base/input-error.js';
import { BUILT_IN_SIZES, type Material, MATERIALS } from '../../terrain/paint/layers.js';
import {
  areRivals,
  DEFAULT_TEXTURE_SIZE,
  MAX_LAYER_PICTURES,
  MAX_PICTURE_NAME_LENGTH,
  NO_TINT,
  PICTURE_ROLES,
  pictureFor,
  TEXTURE_SIZES,
  usesPictures,
} from '../../terrain/paint/pictures.js';
import {
  asset,
  boolean,
  choice,
  color,
  list,
  number,
  optional,
  record,
  text,
  type ValueOf,
} from '../../terrain/parameters/index.js';
import { BLOCK_CELLS } from '../../terrain/space.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce, type LogFilter } from '../log/filter.js';
import type { EditLog } from '../log/log.js';
import { layersOf } from './layers.js';

const fileName = optional(text('The name of the file that it came from.', { max: MAX_PICTURE_NAME_LENGTH }));

const picture = record('One picture of a texture.', {
  asset: asset('A PNG or JPEG picture that tiles.'),
  role: choice('How it is read.', PICTURE_ROLES),
  name: fileName,
  average: optional(color('Its average colour, which stands in for it.')),
});

export type LayerPicture = ValueOf<typeof picture>;

export const texture = defineTool({
  name: 'texture',
  description:
    "Changes a paint layer's pictures, size or tint. Omitted fields stay as they are. `terrajam texture` makes its assets.",
  role: 'setting',
  parameters: {
    layer: choice('The layer, by the name of its material.', MATERIALS),
    pictures: optional(
      list('Each takes the place of the one that gave the same map.', picture, { max: MAX_LAYER_PICTURES }),
    ),
    replace: optional(boolean("Removes the layer's earlier pictures.")),
    size: optional(number('How far one repeat reaches.', { ...TEXTURE_SIZES, unit: 'm', steps: 100 })),
    tint: optional(color("Multiplies the texture's colour.")),
    delete: optional(boolean('Goes back to the built-in texture, size and tint.')),
  },
  check({ pictures = [] }) {
    for (const [index, { role }] of pictures.entries()) {
      const rival = pictures.slice(0, index).find((earlier) => areRivals(earlier.role, role));
      if (rival) throw new InputError(`the roles ${rival.role} and ${role} give the same map. Keep one.`);
    }
  },
  assets: ({ pictures = [] }) => [...new Set(pictures.map(({ asset }) => asset))],
  assetKind: () => 'a picture',
});

export interface LayerTexture {
  readonly material: Material;
  /** The average of its colour picture, or else the layer's colour. It is not tinted. */
  readonly color: string;
  readonly tint: string;
  /** Metres a repeat. */
  readonly size: number;
  /** At most one for each map. A layer that uses none has its built-in texture. */
  readonly pictures: readonly LayerPicture[];
}

function merged(earlier: readonly LayerPicture[], added: readonly LayerPicture[]): LayerPicture[] {
  const isReplaced = ({ asset, role }: LayerPicture) =>
    added.some((other) => areRivals(role, other.role) || (role === 'unused' && asset === other.asset));
  const all = [...earlier.filter((each) => !isReplaced(each)), ...added];
  all.sort((a, b) => PICTURE_ROLES.indexOf(a.role) - PICTURE_ROLES.indexOf(b.role));
  return all.slice(0, MAX_LAYER_PICTURES);
}

/** The eight layers' textures. The last edit in force wins, field by field and map by map. */
export function texturesOf(log: EditLog, filter?: LogFilter): LayerTexture[] {
  const set: Partial<LayerTexture>[] = MATERIALS.map(() => ({}));
  for (const { values } of editsInForce(log, texture, filter)) {
    const index = MATERIALS.indexOf(values.layer);
    const before = values.delete ? {} : set[index];
    const { size = before.size, tint = before.tint, pictures = [] } = values;
    set[index] = { size, tint, pictures: merged(values.replace ? [] : (before.pictures ?? []), pictures) };
  }
  return layersOf(log, filter).map(({ color }, index) => {
    const material = MATERIALS[index];
    const { pictures = [], tint = NO_TINT } = set[index];
    const size =
      set[index].size ?? (usesPictures(pictures) ? DEFAULT_TEXTURE_SIZE : BUILT_IN_SIZES[material]);
    const average = pictureFor(pictures, 'color')?.average;
    return { material, color: average ?? color, tint, size, pictures };
  });
}

export const colorMap = defineTool({
  name: 'color-map',
  description: 'Sets, changes or removes the picture that colours the land. Omitted fields stay as they are.',
  role: 'setting',
  parameters: {
    picture: optional(asset('A PNG or JPEG picture, with north at the top.')),
    name: fileName,
    region: optional(
      list('What it covers: west, north, east and south.', number('', { min: -1e11, max: 1e11, unit: 'm' }), {
        min: 4,
        max: 4,
      }),
    ),
    strength: optional(number("How far it takes the place of the layers' colours.", { min: 0, max: 1 })),
    delete: optional(boolean('Removes the picture, and forgets its region and strength.')),
  },
  check({ region }) {
    if (region && !(region[0] < region[2] && region[1] < region[3]))
      throw new InputError('region: west must be less than east, and north less than south.');
  },
  assets: ({ picture }) => (picture ? [picture] : []),
  assetKind: () => 'a picture',
});

export interface ColorMapSetting {
  readonly picture: string;
  readonly name?: string;
  /** Metres. */
  readonly region: readonly [west: number, north: number, east: number, south: number];
  readonly strength: number;
}

/** Without a region it covers the blocks that the world began with. */
export function colorMapOf(log: EditLog, filter?: LogFilter): ColorMapSetting | undefined {
  let set: Partial<ValueOf<typeof colorMap.codec>> = {};
  for (const { values } of editsInForce(log, colorMap, filter))
    set = values.delete ? {} : { ...set, ...(values.picture && { name: undefined }), ...values };
  if (!set.picture || !log.creation) return undefined;
  const { blocks, cell } = log.creation;
  const [west, north, east, south] = set.region ?? [
    0,
    0,
    ...blocks.map((count) => count * BLOCK_CELLS * cell),
  ];
  return {
    picture: set.picture,
    name: set.name,
    region: [west, north, east, south],
    strength: set.strength ?? 1,
  };
}
