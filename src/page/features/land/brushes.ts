import { CloudRain, Eraser } from 'lucide';
import { toCentimetres } from '../../../terrain/space.js';
import { NoiseIcon, ScreeIcon, SetHeightIcon, TerraceIcon } from '../../../ui/tools/icons.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import { USUAL_HEIGHTS } from '../../brush-options.js';
import { brushTool } from '../../brush-tool.js';
import type { Page } from '../../context.js';
import { fieldsOf, share } from '../../tool-fields.js';
import { eyedropper } from './gesture-aids.js';

function setHeightTool(page: Page): ToolEntry {
  const id = 'set-height';
  const dropper = eyedropper(page, 'Pick a height');
  const brush = brushTool({
    id,
    label: 'Set height',
    icon: SetHeightIcon,
    group: 'sculpt',
    shortcut: 'Digit5',
    description: 'Brings the ground to an exact height.',
    settings: fieldsOf(id, {
      height: { value: 10, step: 0.1, slides: USUAL_HEIGHTS },
      power: share(0.6),
      direction: { advanced: true },
    }),
    panel: dropper.button,
  });
  return {
    ...brush,
    hint: () => dropper.hint('Drag: set the height · Mod+click: pick a height'),
    gesture: (context) =>
      dropper.around(brush.gesture(context), ({ height }) =>
        page.editor.setSetting(id, 'height', toCentimetres(height)),
      ),
  };
}

const BRUSHES = [
  brushTool({
    id: 'terrace',
    label: 'Terrace',
    icon: TerraceIcon,
    group: 'sculpt',
    shortcut: 'Digit6',
    description: 'Cuts a slope into level steps.',
    verb: 'cut steps',
    settings: fieldsOf('terrace', {
      step: { label: 'Step height', value: 5, min: 0.25, max: 40, log: true, perCell: true },
      power: share(0.7),
      angle: { label: 'Bank angle', step: 1, advanced: true },
      offset: { min: 0, max: 40, step: 0.1, perCell: true, advanced: true },
    }),
  }),
  brushTool({
    id: 'noise',
    label: 'Noise',
    icon: NoiseIcon,
    group: 'sculpt',
    shortcut: 'Digit7',
    description: 'Roughens the ground.',
    verb: 'roughen',
    settings: fieldsOf('noise', {
      power: { value: 0.3, min: 0.01, max: 10, log: true, perCell: true },
      size: { label: 'Bump size', value: 22, min: 2, max: 400, log: true },
      pattern: {},
      roughness: { step: 0.01, advanced: true },
      seed: { max: 99, advanced: true },
    }),
    inverse: { verb: 'take it back', edit: ({ power }) => ({ power: -Number(power) }) },
  }),
  brushTool({
    id: 'erase',
    label: 'Erase',
    icon: Eraser,
    group: 'sculpt',
    shortcut: 'Digit8',
    description: 'Takes the ground back to how it began.',
    settings: fieldsOf('erase', { power: share(0.4), what: { label: 'Erases' } }),
  }),
  brushTool({
    id: 'hydraulic-erosion',
    label: 'Rain erosion',
    icon: CloudRain,
    group: 'shape',
    shortcut: 'Digit9',
    description: 'Cuts gullies into slopes, and lays sediment down below.',
    verb: 'erode',
    settings: fieldsOf('hydraulic-erosion', {
      power: share(1),
      scale: {
        label: 'Gullies',
        value: 2,
        options: ['Fine', 'Medium', 'Wide'].map((label, index) => ({ label, value: 2 ** index })),
      },
      sediment: { step: 0.01, advanced: true },
    }),
  }),
  brushTool({
    id: 'thermal-erosion',
    label: 'Thermal erosion',
    icon: ScreeIcon,
    group: 'shape',
    shortcut: 'Digit0',
    description: 'Crumbles cliffs into slopes of scree.',
    verb: 'crumble',
    settings: fieldsOf('thermal-erosion', { power: share(1), angle: { label: 'Resting slope', step: 1 } }),
  }),
];

export function addBrushes(page: Page): void {
  for (const tool of [setHeightTool(page), ...BRUSHES]) page.tools.add(tool);
}
