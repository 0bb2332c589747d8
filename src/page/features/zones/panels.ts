/** Joins the panels of a picked zone, path or road to the edits that they make. */
import { nothing } from 'lit';
import { splinesOf } from '../../../doc/state/curves.js';
import { repeaterOfRoad } from '../../../doc/state/zones.js';
import { zoneChangeOf } from '../../../editor/zones/zone-editor.js';
import { extentOfModel } from '../../../objects/footprint.js';
import { BUILT_IN_MODELS, isShape, postOf, ROW_MODELS } from '../../../objects/models.js';
import {
  MAX_PIECES,
  NO_MODEL,
  pieceCountOf,
  type Repeater,
  repeaterOfPath,
} from '../../../objects/zones/rows.js';
import { roadDetailsTool } from '../../../objects/zones/tools.js';
import { toCentimetres } from '../../../terrain/space.js';
import type { EditJson } from '../../../terrain/tool.js';
import { road } from '../../../terrain/tools/paths.js';
import { button, toggle } from '../../../ui/kit/index.js';
import {
  type FieldChanges,
  heightSlider,
  nameField,
  propertiesSection,
  repeatSection,
} from '../../../ui/zones/panels.js';
import type { Page } from '../../context.js';
import { modelsOf } from '../objects/choices.js';
import { zoneDisplay } from './display.js';

/** Metres. */
const LAMP_SPACING = 15;
const BLOCK_SPACING = 4;
/** The spacing of a fence or a wall, against its length. Fewer posts look better. */
const STRETCH = 1.5;

function changesOf(page: Page, editOf: (fields: object) => EditJson): FieldChanges {
  const { editor } = zoneDisplay(page);
  return {
    onTry(fields) {
      editor.try(editOf(fields));
      page.refresh();
    },
    onChange(fields) {
      page.attempt(() => editor.commit(editOf(fields)));
      page.refresh();
    },
  };
}

/** The fields with which a newly chosen model looks right at once. What lay beside the line stays there. */
function fieldsForModel({ doc }: Page, repeater: Repeater, model: string): object {
  if (model === NO_MODEL) return { model };
  const { min, max } = extentOfModel(model, doc.assets.get(model));
  const length = Math.max(max[0] - min[0], max[2] - min[2], 0.1);
  const joined = postOf(model) !== undefined;
  const wanted =
    model === 'lamp' ? LAMP_SPACING : isShape(model) ? BLOCK_SPACING : length * (joined ? STRETCH : 1);
  // Nobody wants their first lamps in the middle of the road.
  const beside =
    repeater.kind === 'road' && repeater.repeat.model === NO_MODEL && repeater.repeat.side === 'middle';
  const fields = {
    model,
    joined,
    scale: [1, 1, 1] as const,
    ...(beside && ({ side: 'both', offset: 1 } as const)),
  };
  let spacing = Math.max(0.1, toCentimetres(wanted));
  while (pieceCountOf({ ...repeater, repeat: { ...repeater.repeat, ...fields } }, spacing) > MAX_PIECES)
    spacing *= 2;
  return { ...fields, spacing };
}

function repeatControls(page: Page, repeater: Repeater, changes: FieldChanges): unknown {
  const { repeat } = repeater;
  const models = modelsOf(page, [...ROW_MODELS, ...BUILT_IN_MODELS]);
  const isListed = repeat.model === NO_MODEL || models.some(({ model }) => model === repeat.model);
  return repeatSection({
    ...{ ...changes, repeat, pieces: pieceCountOf(repeater), maxPieces: MAX_PIECES },
    models: isListed ? models : [...models, { model: repeat.model, name: 'imported model' }],
    onModel: (model) => changes.onChange(fieldsForModel(page, repeater, model)),
  });
}

/** `onFinish` ends the work on it. */
export function pickedPanel(page: Page, onFinish: () => void): unknown {
  const { editor } = zoneDisplay(page);
  const { picked, shownPick: shown } = editor;
  if (!picked || !shown) return nothing;
  const changes = changesOf(page, (fields) => zoneChangeOf(picked, fields));
  const own =
    shown.kind === 'zone'
      ? [heightSlider(shown.height, changes)]
      : [
          toggle({ label: 'Loop', value: shown.closed, onInput: (closed) => changes.onChange({ closed }) }),
          button({
            label: 'Reverse',
            onClick: () => changes.onChange({ points: shown.points.toReversed() }),
          }),
          repeatControls(page, repeaterOfPath(shown), changes),
        ];
  return [
    nameField(shown, changes),
    button({ label: 'Finish', onClick: onFinish }),
    own,
    propertiesSection(shown, changes),
    editor.pickedPoint === undefined
      ? nothing
      : button({ label: 'Remove the point', onClick: () => page.attempt(() => editor.removePoint()) }),
    button({
      label: `Remove the ${shown.kind}`,
      kind: 'danger',
      onClick: () => page.attempt(() => editor.delete()),
    }),
  ];
}

/** For the road that this stroke made. */
export function roadDetailsPanel(page: Page, stroke: string | undefined): unknown {
  const spline = splinesOf(page.doc.log, road).find((standing) => standing.stroke === stroke);
  if (!spline) return nothing;
  const details = zoneDisplay(page).editor.roadDetails(spline.stroke);
  const changes = changesOf(page, (fields) => ({ tool: roadDetailsTool.name, road: stroke, ...fields }));
  return [
    nameField(details, changes),
    repeatControls(page, repeaterOfRoad(details, spline.values, page.editor.cell), changes),
    propertiesSection(details, changes),
  ];
}
