import { nothing } from 'lit';
import { Hexagon } from 'lucide';
import { HexGesture } from '../../../editor/land/hex-gesture.js';
import type { Field } from '../../../editor/settings.js';
import type { Drape } from '../../../render/marks/recent-edits.js';
import { HexGrid } from '../../../terrain/hex/grid.js';
import { type Bounds, grow } from '../../../terrain/space.js';
import { MIRROR, mirrorOf } from '../../brush-options.js';
import type { Page } from '../../context.js';
import { fieldsOf } from '../../tool-fields.js';
import { eyedropper, guidesIn } from './gesture-aids.js';

const ID = 'hex';
/** The grid is drawn this many hex sizes around where the camera looks. */
const GRID_REACH = 32;
const GRID_PIXELS = 1536;

const SETTINGS: Field[] = [
  {
    type: 'choice',
    name: 'action',
    label: 'Move a hexagon',
    value: 'up',
    options: [
      { value: 'up', label: 'Up' },
      { value: 'down', label: 'Down' },
      { value: 'set', label: 'To a level' },
    ],
  },
  ...fieldsOf(ID, {
    level: { value: 1, slides: { min: -8, max: 16 }, visible: ({ action }) => action === 'set' },
  }),
  { type: 'number', name: 'rings', label: 'Rings around it', value: 0, min: 0, max: 4, step: 1 },
  { ...MIRROR, options: MIRROR.options.filter(({ value }) => value !== 'quarter-turn') },
];

const HINTS: Record<string, string> = {
  up: 'Drag: one level up · Shift: one down',
  down: 'Drag: one level down · Shift: one up',
  set: 'Drag: set the level · Mod+click: pick a level',
};

function gridImage(grid: HexGrid, bounds: Bounds): Drape['image'] {
  const canvas = Object.assign(document.createElement('canvas'), { width: GRID_PIXELS, height: GRID_PIXELS });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const scale = GRID_PIXELS / (bounds.maxX - bounds.minX);
  for (const [q, r] of grid.cellsIn(grow(bounds, grid.size))) {
    // Each hexagon draws its eastern half, and its neighbours the rest.
    const corners = grid.outline(q, r);
    for (const [index, { x, z }] of corners.slice(0, corners.length / 2 + 1).entries())
      context[index === 0 ? 'moveTo' : 'lineTo']((x - bounds.minX) * scale, (z - bounds.minZ) * scale);
  }
  context.lineWidth = 1.3;
  context.stroke();
  return context.getImageData(0, 0, GRID_PIXELS, GRID_PIXELS);
}

/** While the tool is in hand, the hexagons' edges show on level ground too. */
function showGrid(page: Page): void {
  const { doc, editor, view } = page;
  let drawnAround: { x: number; z: number } | undefined;
  const follow = () => {
    if (editor.toolId !== ID || editor.isSuspended || !doc.creation) {
      if (drawnAround) view.setDrape(ID, undefined);
      return void (drawnAround = undefined);
    }
    const grid = new HexGrid(doc.creation);
    const reach = GRID_REACH * grid.size * editor.cell;
    const { x, z } = view.camera.viewpoint;
    if (drawnAround && Math.hypot(x - drawnAround.x, z - drawnAround.z) < reach / 3) return;
    drawnAround = { x, z };
    const around = (scale: number) =>
      grow({ minX: x * scale, minZ: z * scale, maxX: x * scale, maxZ: z * scale }, reach * scale);
    view.setDrape(ID, { bounds: around(1), image: gridImage(grid, around(1 / editor.cell)), opacity: 0.28 });
  };
  editor.changed.on(follow);
  view.camera.moved.on(follow);
}

export function addHexTool(page: Page): void {
  const { doc, editor, tools } = page;
  const dropper = eyedropper(page, 'Pick a level');
  let gesture: HexGesture | undefined;
  const isSetting = () => editor.settings(ID).action === 'set';

  function hint(): string {
    const { cell, level } = gesture?.hovered ?? {};
    const use = HINTS[String(editor.settings(ID).action)];
    return dropper.hint(cell ? `${use} · (${cell.join(', ')}) is at level ${level}` : use);
  }

  tools.add({
    id: ID,
    label: 'Hex',
    icon: Hexagon,
    group: 'shape',
    order: -1,
    shortcut: 'H',
    description: 'Sets hexagons to whole-number levels.',
    available: () => doc.creation?.hex !== undefined,
    hint,
    settings: SETTINGS,
    panel: () => (isSetting() ? dropper.button() : nothing),
    gesture({ values }) {
      const hexes = (gesture = new HexGesture(editor, guidesIn(page, ID), () => ({
        level: isSetting() ? Number(values.level) : undefined,
        lowers: values.action === 'down',
        rings: Math.round(Number(values.rings)),
        mirror: mirrorOf(values, doc.creation),
      })));
      return dropper.around(hexes, (ground) => {
        editor.setSetting(ID, 'level', hexes.levelAt(ground));
        editor.setSetting(ID, 'action', 'set');
      });
    },
  });
  showGrid(page);
  // Whoever opens with a brush in hand opens a hex map with this tool.
  if (editor.toolId === 'raise') tools.select(ID);
}
