/** The selection's fields, to read and to type. */
import { css, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { Copy, Trash2 } from 'lucide';
import { plural } from '../../base/plural.js';
import { plus, type Triple, WORLD_AXES } from '../../base/vectors.js';
import { heightField, keyOf, type ObjectEditor } from '../../editor/objects/object-editor.js';
import { labelled } from '../../editor/wording.js';
import { isShape } from '../../objects/models.js';
import { MAX_OBJECT_NAME_LENGTH } from '../../objects/parameters.js';
import type { Marker, Thing, WorldObject } from '../../objects/types.js';
import { adoptStyles, avatar, button, iconButton, notice, toggle, typed } from '../kit/index.js';
import { propertyList } from './properties.js';

adoptStyles(css`
  .object-numbers {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 3px 4px;
  }
  .object-numbers .field-label {
    grid-column: 1 / -1;
  }
  .object-numbers .input {
    width: 100%;
    min-width: 0;
    padding: 0 6px;
  }
  .object-color {
    width: 34px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
  }
`);

export interface Inspector {
  readonly objects: ObjectEditor;
  readonly nameOf: (thing: Thing) => string;
  readonly authorOf: (thing: Thing) => { name: string; color: string } | undefined;
  readonly onDuplicate: () => unknown;
  /** Runs a change, and reports it if it is refused. */
  readonly attempt: (change: () => void) => void;
}

/** `label` is that of the field on the screen, where the edit calls the value otherwise. */
type Change<T = object> = (fields: T, label?: string) => void;

function numbers<T>(
  title: string,
  labels: readonly string[],
  values: readonly number[],
  change: Change<T>,
  fieldsOf: (index: number, value: number) => T,
) {
  const field = (label: string, index: number) => {
    const shown = String(Number(values[index].toFixed(3)));
    const onCommit = (input: HTMLInputElement) => {
      const given = input.valueAsNumber;
      // The edit brings the new value, unless it is refused.
      input.value = shown;
      if (!Number.isNaN(given)) change(fieldsOf(index, given), label);
    };
    return html`<input
      class="input"
      type="number"
      step="any"
      aria-label=${label}
      data-tip=${label}
      ${typed(shown, onCommit)}
    />`;
  };
  return html`<div class="object-numbers">
    <span class="field-label">${title}</span>${labels.map(field)}
  </div>`;
}

function poseFields(thing: Thing, change: Change) {
  const { x, z, height, fixed, turn, tilt } = thing;
  const place = (index: number, value: number) =>
    index === 1 ? heightField(thing, value) : { at: index === 0 ? [value, z] : [x, value] };
  const angle = (index: number, value: number) =>
    index === 1 ? { turn: value } : { tilt: tilt.with(index / 2, value) };
  return [
    numbers(
      `x, ${fixed ? 'y' : 'above ground'}, z (m)`,
      ['x', fixed ? 'y' : 'Above ground', 'z'],
      [x, height, z],
      change,
      place,
    ),
    numbers('Pitch, turn, roll (°)', ['Pitch', 'Turn', 'Roll'], [tilt[0], turn, tilt[1]], change, angle),
  ];
}

/** Each field moves the selection once, and goes back to 0. */
const offsetFields = (shift: Change<Triple>) =>
  numbers(
    'Move east, up, south by (m)',
    ['Move east by', 'Move up by', 'Move south by'],
    [0, 0, 0],
    shift,
    (index, metres) => plus([0, 0, 0], WORLD_AXES[index], metres),
  );

function sizeFields({ model, scale }: WorldObject, change: Change) {
  const resize = (index: number, value: number) => ({ scale: scale.with(index, value) });
  return isShape(model)
    ? numbers('Width, height, depth (m)', ['Width', 'Height', 'Depth'], scale, change, resize)
    : numbers('Scale', ['Scale x', 'Scale y', 'Scale z'], scale, change, resize);
}

const objectFields = ({ solid, color }: WorldObject, change: Change) =>
  html`${toggle({ label: 'Solid', description: 'Stops a walker.', value: solid, onInput: (solid) => change({ solid }) })}
    <label class="row">
      <span class="field-label grow">Colour</span>
      <input
        class="object-color"
        type="color"
        .value=${color}
        @change=${({ target }: Event) => change({ color: (target as HTMLInputElement).value })}
      />
    </label>`;

const markerFields = (marker: Marker, change: Change) =>
  html`${toggle({ label: 'Private', description: 'Keeps it from watchers, and out of the feed for games.', value: marker.private, onInput: (value) => change({ private: value }) })}
  ${propertyList(marker.properties, (properties) => change({ properties }))}`;

/** Things off the land cannot be clicked, so this is the way to them. */
export function strayNotice(objects: ObjectEditor): unknown {
  const { strays } = objects;
  if (strays.length === 0) return nothing;
  const [are, them] = strays.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return [
    notice(
      'warning',
      `${plural(strays.length, 'thing')} ${are} off the land, and so hidden and not exported.`,
    ),
    button({ label: `Select ${them}`, onClick: () => objects.select(strays) }),
    button({ label: `Bring ${them} onto the land`, onClick: () => objects.bringBackStrays() }),
  ];
}

export function inspector({ objects, nameOf, authorOf, onDuplicate, attempt }: Inspector): unknown {
  const things = objects.selection;
  const [first] = things;
  if (!first)
    return html`<p class="small muted">Click an object or a marker, or drag a box around several.</p>`;
  // A field also commits as it goes away, when something else may be selected.
  const isSelected = () => objects.selection.some((thing) => keyOf(thing) === keyOf(first));
  const change: Change = (fields, label) =>
    attempt(() => isSelected() && labelled(label, () => objects.change(() => fields)));
  const shift: Change<Triple> = (offset) => attempt(() => isSelected() && objects.shift(offset));
  const [isOne, author] = [things.length === 1, authorOf(first)];
  const isOneKind = things.every(({ kind }) => kind === first.kind);
  const rename = ({ value }: HTMLInputElement) => change({ name: value.trim() });
  const title = isOne
    ? html`<input
        class="input"
        aria-label="Name"
        maxlength=${MAX_OBJECT_NAME_LENGTH}
        placeholder=${nameOf(first)}
        ${typed(first.name, rename)}
      />`
    : nothing;
  const fixed = toggle({
    label: 'Fixed height',
    description: 'Stays where it is when the ground changes, like a bridge.',
    value: things.every(({ fixed }) => fixed),
    onInput: (value) => attempt(() => objects.setFixed(value)),
  });
  return keyed(
    keyOf(first),
    html`<div class="row">
        ${isOne && author ? avatar(author) : nothing}
        <span class="grow truncate small muted"
          >${isOne ? author?.name : plural(things.length, 'thing')}</span
        >
        ${iconButton({ label: 'Duplicate', icon: Copy, shortcut: 'Mod+D', onClick: onDuplicate })}
        ${iconButton({ label: 'Delete', icon: Trash2, shortcut: 'Delete', onClick: () => objects.delete() })}
      </div>
      ${title}${isOne && first.kind === 'marker' ? markerFields(first, change) : nothing}${isOne ? poseFields(first, change) : offsetFields(shift)}
      ${isOne && first.kind === 'object' ? sizeFields(first, change) : nothing}${fixed}
      ${isOneKind && first.kind === 'object' ? objectFields(first, change) : nothing}`,
  );
}
