import { Stamp } from 'lucide';
import { addStamp, stampsOf } from '../../../doc/kinds/stamps.js';
import { stampPicture } from '../../../editor/land/shape-picture.js';
import { StampGesture, type StampPlace } from '../../../editor/land/stamp-gesture.js';
import { screenMessageOf } from '../../../editor/wording.js';
import type { Pixels } from '../../../objects/types.js';
import { STAMP_SHAPES, type StampName } from '../../../terrain/tools/stamp-shapes.js';
import { pictureShape } from '../../../terrain/tools/stamp.js';
import { lazyPicture, tiles } from '../../../ui/kit/index.js';
import { clampMetres, MIRROR, mirrorField } from '../../brush-options.js';
import { roundedLength } from '../../brush-tool.js';
import type { Page } from '../../context.js';
import { fieldsOf } from '../../tool-fields.js';

const ID = 'stamp';
const RADII = { min: 4, max: 400 };
const MAX_VARIATION = 99;
/** Each shape's label, and the height that suits it, against its radius. */
const SHAPES: Record<StampName, readonly [label: string, height: number]> = {
  mountain: ['Mountain', 0.65],
  ridge: ['Ridge', 0.4],
  crater: ['Crater', 0.25],
  mesa: ['Mesa', 0.42],
  dunes: ['Dunes', 0.08],
};

const SETTINGS = [
  ...fieldsOf(ID, {
    radius: {
      ...RADII,
      value: 70,
      log: true,
      adjust: ({ radius }, before) => ({
        height: roundedLength((Number(before.height) * Number(radius)) / Number(before.radius)),
      }),
    },
    height: { value: 45, min: 0.2, max: 400, log: true, perCell: true },
    rotation: { min: -180, max: 180, step: 1 },
    seed: { label: 'Variation', max: MAX_VARIATION },
  }),
  MIRROR,
];

export function addStamps(page: Page): void {
  const { doc, editor, view, world } = page;
  /** A built-in shape's name, or an asset's hash. */
  let chosen = 'mountain';
  const isBuiltIn = (stamp: string): stamp is StampName => stamp in SHAPES;
  const pictures = new Map<string, Promise<Pixels | undefined>>();
  let latestPlace: StampPlace | undefined;

  function pictureOf(stamp: string, seed: number): Promise<Pixels | undefined> {
    const key = `${stamp} ${seed}`;
    const draw = async () =>
      stampPicture(isBuiltIn(stamp) ? STAMP_SHAPES[stamp](seed) : pictureShape(doc.assets.get(stamp)!));
    // A stamp whose asset is nonsense has no picture, and changes nothing either.
    if (!pictures.has(key))
      pictures.set(
        key,
        draw().catch(() => undefined),
      );
    return pictures.get(key)!;
  }

  async function outline(place: StampPlace | undefined): Promise<void> {
    latestPlace = place;
    const image = place && (await pictureOf(chosen, Number(editor.settings(ID).seed)));
    if (place !== latestPlace) return;
    if (!place || !image) return view.setDrape('tool', undefined);
    const { x, z, radius, rotation } = place;
    const bounds = { minX: x - radius, minZ: z - radius, maxX: x + radius, maxZ: z + radius };
    view.setDrape('tool', { bounds, image, rotation, opacity: 0.7 });
  }

  function choose(stamp: string): void {
    chosen = stamp;
    if (!isBuiltIn(stamp)) world.needAssets([stamp]);
    const height = isBuiltIn(stamp) ? SHAPES[stamp][1] : SHAPES.ridge[1];
    editor.setSetting(ID, 'height', roundedLength(height * Number(editor.settings(ID).radius)));
  }

  function header(): unknown {
    const builtIn = Object.entries(SHAPES).map(([value, [label]]) => ({ value, label }));
    const own = stampsOf(doc.log).flatMap(({ name, asset }) =>
      doc.assets.has(asset) ? { value: asset, label: name } : [],
    );
    const faceOf = (stamp: string) => lazyPicture(stamp, () => pictureOf(stamp, 0));
    const options = [...builtIn, ...own].map((option) => ({ ...option, face: faceOf(option.value) }));
    return tiles({ label: 'Shape', value: chosen, options, columns: 3, aspect: 1, onInput: choose });
  }

  // Whoever imports a stamp means to use it next.
  doc.changed.on(({ added, local }) => {
    for (const edit of added) if (local && edit.is(addStamp)) choose(edit.values.asset);
  });

  page.tools.add({
    id: ID,
    label: 'Stamp',
    icon: Stamp,
    group: 'shape',
    shortcut: 'T',
    description: 'Adds a whole mountain, ridge, crater, mesa or field of dunes.',
    hint: 'Click: place · Drag: scale, turn · Shift: dig',
    settings: SETTINGS.map((field) =>
      field.name === 'seed' ? { ...field, visible: () => isBuiltIn(chosen) } : field,
    ),
    header,
    gesture: ({ values }) =>
      new StampGesture(editor, {
        radii: RADII,
        fields: () => ({
          ...(isBuiltIn(chosen) ? { shape: chosen, seed: values.seed } : { asset: chosen }),
          ...mirrorField(values, editor),
          radius: Number(values.radius),
          height: clampMetres(Number(values.height)),
          rotation: Number(values.rotation),
        }),
        outline: (place) =>
          void outline(place).catch((error) => page.toast(screenMessageOf(error), { id: ID })),
        // No two mountains alike.
        placed: () => editor.setSetting(ID, 'seed', (Number(values.seed) + 1) % (MAX_VARIATION + 1)),
      }),
  });
}
