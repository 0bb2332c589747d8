/** The Reshape panel, and what each of its operations offers. */
import { nothing } from 'lit';
import { CloudRain, Mountain, PaintBucket, Trees, UnfoldVertical } from 'lucide';
import { type Operation, Reshaper } from '../../../editor/area/reshaper.js';
import type { AreaSelection } from '../../../editor/area/selection.js';
import type { Field } from '../../../editor/settings.js';
import { NATURAL_MODELS } from '../../../objects/models.js';
import { MAX_HEIGHT_METRES } from '../../../terrain/space.js';
import { reshapePanel } from '../../../ui/area/reshape-panel.js';
import { type Icon, numberField } from '../../../ui/kit/index.js';
import { palette } from '../../../ui/objects/palette.js';
import { FlattenIcon, SmoothIcon, TerraceIcon } from '../../../ui/tools/icons.js';
import { settingControls } from '../../../ui/tools/tool-panel.js';
import type { Page } from '../../context.js';
import { fieldsOf, numberSetting, share } from '../../tool-fields.js';
import { withLayerNames } from '../land/paint.js';
import { modelsOf } from '../objects/choices.js';
import { sceneryDisplay } from '../objects/display.js';
import { mixWith, plantingFields } from '../objects/scatter-tool.js';

export const RESHAPE = 'reshape';

interface OperationEntry {
  /** The name of its edit. */
  readonly id: string;
  readonly label: string;
  readonly icon: Icon;
  readonly description: string;
  readonly settings: readonly Field[];
  readonly level?: readonly [parameter: string, label: string];
}

const PLANT = 'plant-area';

const entriesFor = (page: Page): OperationEntry[] => [
  {
    id: 'scale-area',
    label: 'Scale height',
    icon: UnfoldVertical,
    description: 'Makes the land taller or flatter, and keeps its detail.',
    settings: fieldsOf('scale-area', { factor: { value: 1.5, step: 0.05, slides: { min: 0, max: 3 } } }),
    level: ['base', 'Height that stays'],
  },
  {
    id: 'flatten-area',
    label: 'Flatten',
    icon: FlattenIcon,
    description: 'Levels the land, to its mean height unless you type another.',
    settings: fieldsOf('flatten-area', { amount: share(1) }),
    level: ['height', 'Height'],
  },
  {
    id: 'smooth-area',
    label: 'Smooth',
    icon: SmoothIcon,
    description: 'Evens out bumps as wide as the reach.',
    settings: fieldsOf('smooth-area', { reach: { label: 'Reach, in cells' }, amount: share(1) }),
  },
  {
    id: 'terrace-area',
    label: 'Terrace',
    icon: TerraceIcon,
    description: 'Cuts the slopes into level steps.',
    settings: fieldsOf('terrace-area', {
      step: { log: true, slides: { min: 0.5, max: 40 } },
      bank: { step: 0.01 },
    }),
  },
  {
    id: 'erode-area',
    label: 'Erode',
    icon: CloudRain,
    description: 'Rain cuts gullies and lays sediment down.',
    settings: fieldsOf('erode-area', {
      amount: share(0.3),
      scale: { label: 'Gully width' },
      spare: { label: 'Spare roads and rivers', value: true },
    }),
  },
  {
    id: 'fill-area',
    label: 'Fill with a layer',
    icon: PaintBucket,
    description: 'Paints it all with one layer.',
    settings: fieldsOf('fill-area', { layer: { value: 'dirt' }, amount: share(1) }).map((field) =>
      withLayerNames(page, field),
    ),
  },
  {
    id: PLANT,
    label: 'Plant a forest',
    icon: Trees,
    description: 'Keeps off roads, water and placed objects.',
    settings: [
      numberSetting('spacing', 'Spacing', [1, 6, 40], { unit: 'm', log: true, step: 0.5, perCell: true }),
      ...fieldsOf(PLANT, {
        power: { label: 'Density', ...share(0.85) },
        maxSlope: { label: 'Steepest ground', step: 1 },
      }),
    ],
  },
];

/** `onOpen` is called before the panel shows. */
export function addReshapePanel(page: Page, selection: AreaSelection, onOpen: () => void): Reshaper {
  const { editor, world, doc } = page;
  const entries = entriesFor(page);
  let mix: readonly string[] = ['pine', 'oak'];
  const reshaper = new Reshaper(world, selection, {
    showForest: (edits) => sceneryDisplay(page).editor.setPending(edits),
    changed: page.refresh,
  });
  const operationOf = (entry: OperationEntry): Operation => ({
    tool: entry.id,
    level: entry.level?.[0],
    fields: () => ({ ...editor.allSettings.of(entry), ...(entry.id === PLANT && plantingFields(doc, mix)) }),
  });

  function controlsOf(entry: OperationEntry): unknown {
    const models = modelsOf(page, NATURAL_MODELS);
    const onPick = (model: string) => {
      mix = mixWith(mix, model);
      void reshaper.update();
    };
    const level =
      entry.level &&
      numberField({
        label: entry.level[1],
        unit: 'm',
        value: reshaper.level ?? 0,
        min: -MAX_HEIGHT_METRES,
        max: MAX_HEIGHT_METRES,
        onInput: (metres) => reshaper.setLevel(metres),
      });
    const settings = settingControls(
      entry.settings,
      editor.allSettings.of(entry),
      editor.cell,
      (name, value) => {
        editor.allSettings.set(entry, name, value);
        void reshaper.update();
      },
    );
    return [entry.id === PLANT ? palette({ models, chosen: mix, onPick }) : nothing, settings, level];
  }

  function render(): unknown {
    const chosen = entries.find(({ id }) => id === reshaper.operation?.tool);
    return reshapePanel({
      target: selection.words,
      operations: entries.map((entry) => ({
        ...entry,
        pressed: entry === chosen,
        onClick: () => reshaper.choose(entry === chosen ? undefined : operationOf(entry)),
      })),
      chosen: chosen && {
        description: chosen.description,
        controls: controlsOf(chosen),
        state: reshaper.state,
        isDrawing: reshaper.isDrawing,
        onApply: () => reshaper.apply().catch(page.report),
        onCancel: () => reshaper.choose(undefined),
      },
    });
  }

  page.panels.add({
    id: RESHAPE,
    label: 'Reshape',
    icon: Mountain,
    button: false,
    keywords: `area whole map ${entries.map(({ label }) => label).join(' ')}`,
    enabled: () => page.mayEdit,
    onOpen,
    onClose: () => reshaper.choose(undefined),
    render,
  });
  return reshaper;
}
