/** The controls of a picked zone, path or road. */
import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { plural } from '../../base/plural.js';
import { sentenceCase } from '../../editor/wording.js';
import { isShape } from '../../objects/models.js';
import { MAX_OBJECT_NAME_LENGTH, MAX_SCALE, MIN_SCALE } from '../../objects/parameters.js';
import { isJoined, NO_MODEL } from '../../objects/zones/rows.js';
import { type Described, type Repeat, SIDES } from '../../objects/zones/types.js';
import { MAX_HEIGHT_METRES } from '../../terrain/space.js';
import { choice, notice, numberField, select, slider, textField, toggle } from '../kit/index.js';
import { colorRow, fieldControl, layerSection } from '../land/panels.js';
import { propertyList } from '../objects/properties.js';

/** A slider tries its value while it moves, and changes the field when it is let go. */
export interface FieldChanges {
  readonly onTry: (fields: object) => void;
  readonly onChange: (fields: object) => void;
}

export const nameField = ({ id, name }: Described, { onChange }: FieldChanges): unknown =>
  keyed(
    id,
    textField({
      ...{ label: 'Name', value: name, maxLength: MAX_OBJECT_NAME_LENGTH },
      onChange: (text) => text.trim() !== name && onChange({ name: text.trim() }),
    }),
  );

export const heightSlider = (height: number, changes: FieldChanges): unknown =>
  slider({
    ...{ label: 'Height', description: 'How far it reaches above the ground.', unit: 'm' },
    ...{ min: 0.01, max: MAX_HEIGHT_METRES, slides: { min: 0.5, max: 200 }, log: true, step: 0.1 },
    ...fieldControl({ height }, 'height', changes),
  });

export function propertiesSection(described: Described, { onChange }: FieldChanges): unknown {
  const count = Object.keys(described.properties).length;
  const content = html`${propertyList(described.properties, (properties) => onChange({ properties }))}
  ${toggle({
    ...{
      label: 'Private',
      description: 'Keeps it from watchers, and out of the feed for games.',
      value: described.private,
    },
    onInput: (value) => onChange({ private: value }),
  })}`;
  return keyed(described.id, layerSection('Properties', count > 0 ? String(count) : '', content));
}

export interface RepeatSection extends FieldChanges {
  readonly repeat: Repeat;
  readonly models: readonly { readonly model: string; readonly name: string }[];
  readonly onModel: (model: string) => void;
  readonly pieces: number;
  readonly maxPieces: number;
}

/** A shape's scale is its size. Any other model keeps its proportions. */
function sizeFields({ repeat: { model, scale }, repeat, onChange }: RepeatSection): unknown {
  const range = { min: MIN_SCALE, max: MAX_SCALE };
  if (!isShape(model))
    return numberField({
      label: 'Scale',
      value: scale[1],
      ...range,
      onInput: (scale) => onChange({ scale }),
    });
  return ['Length', 'Height', 'Thickness'].map((label, axis) => {
    // A joined piece is stretched along its longer side, which is to stay its x axis.
    const isStretched = isJoined(repeat);
    const sized = (size: number) => {
      const [x, y, z] = scale.with(axis, size);
      return [isStretched ? Math.max(x, z) : x, y, z];
    };
    return axis === 0 && isStretched
      ? nothing
      : numberField({
          ...{ label, value: scale[axis], unit: 'm', ...range },
          onInput: (size) => onChange({ scale: sized(size) }),
        });
  });
}

function repeatFields(section: RepeatSection): unknown[] {
  const { repeat, onChange, pieces, maxPieces } = section;
  const joined = isJoined(repeat);
  const sides = SIDES.map((value) => ({ value, label: value === 'middle' ? 'On it' : sentenceCase(value) }));
  return [
    pieces > maxPieces
      ? notice(
          'warning',
          `It asks for ${plural(pieces, 'piece')}, past the limit of ${maxPieces}, so they stand further apart.`,
        )
      : nothing,
    slider({
      ...{ label: 'Spacing', unit: 'm', min: 0.1, max: MAX_HEIGHT_METRES, slides: { min: 0.5, max: 100 } },
      ...{ log: true, step: 0.1, ...fieldControl(repeat, 'spacing', section) },
    }),
    choice({
      ...{ label: 'Side', description: 'As seen from its start.', value: repeat.side, options: sides },
      onInput: (side) => onChange({ side, ...(side !== 'middle' && repeat.offset === 0 && { offset: 1 }) }),
    }),
    slider({
      ...{ label: 'Offset', unit: 'm', min: -1000, max: 1000, slides: { min: -10, max: 10 }, step: 0.1 },
      ...fieldControl(repeat, 'offset', section),
    }),
    toggle({
      ...{ label: 'Join up', description: 'Stretches and tilts the pieces until they meet.', value: joined },
      onInput: (joined) => onChange({ joined }),
    }),
  ];
}

function pieceFields(section: RepeatSection): unknown[] {
  const { repeat, onChange } = section;
  return [
    sizeFields(section),
    isJoined(repeat)
      ? nothing
      : numberField({
          ...{ label: 'Turn', unit: '°', min: -360, max: 360, value: repeat.turn },
          onInput: (turn) => onChange({ turn }),
        }),
    numberField({
      ...{ label: 'Above ground', unit: 'm', min: -1000, max: 1000, value: repeat.above },
      onInput: (above) => onChange({ above }),
    }),
    colorRow('Colour', fieldControl(repeat, 'color', section)),
    toggle({
      ...{ label: 'Solid', description: 'Stops a walker.', value: repeat.solid },
      onInput: (solid) => onChange({ solid }),
    }),
  ];
}

export function repeatSection(section: RepeatSection): unknown {
  const { repeat, models, onModel, pieces } = section;
  const options = [
    { value: NO_MODEL, label: 'None' },
    ...models.map(({ model, name }) => ({
      value: model,
      label: name.charAt(0).toUpperCase() + name.slice(1),
    })),
  ];
  const isOn = repeat.model !== NO_MODEL;
  return layerSection(
    'Repeat a model',
    isOn ? plural(pieces, 'piece') : '',
    [
      select({ label: 'Model', value: repeat.model, options, onInput: onModel }),
      isOn ? [repeatFields(section), layerSection('Each piece', '', pieceFields(section))] : nothing,
    ],
    { open: true },
  );
}

export const pathIntroduction: unknown = html`<span class="small muted"
  >Click on the land to draw a path. It can then repeat a fence, a wall, lamps or any other model.</span
>`;
