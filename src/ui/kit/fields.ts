import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { clamp } from '../../base/clamp.js';
import './field-styles.js';
import { icon, type Icon } from './pictures.js';
import { typed } from './typed.js';

interface FieldOptions<T> {
  label: string;
  value: T;
  /** Shown as a tooltip. */
  description?: string;
  onInput: (value: T) => unknown;
}

interface NumberOptions extends FieldOptions<number> {
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
}

const inputOf = (event: Event) => event.target as HTMLInputElement;
const fieldLabel = ({ label, description }: { label: string; description?: string }) =>
  html`<span class="field-label grow" data-tip=${description ?? nothing}>${label}</span>`;
const unitLabel = (unit?: string) => (unit ? html`<span class="field-unit">${unit}</span>` : nothing);
/** Hides the noise of binary fractions, such as 0.30000000000000004. */
const tidy = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));

/** What is typed is brought into range. Anything but a number is put back. */
function numberInput({ label, value, min = -Infinity, max = Infinity, step, onInput }: NumberOptions) {
  const onCommit = (input: HTMLInputElement) => {
    const given = step === 1 ? Math.round(input.valueAsNumber) : input.valueAsNumber;
    const accepted = Number.isNaN(given) ? value : clamp(given, min, max);
    input.value = String(tidy(accepted));
    if (!Number.isNaN(given)) onInput(accepted);
  };
  return html`<input
    class="input"
    type="number"
    step="any"
    aria-label=${label}
    ${typed(String(tidy(value)), onCommit)}
  />`;
}

export function numberField(options: NumberOptions): TemplateResult {
  return html`<label class="number-field row">
    ${fieldLabel(options)}${numberInput(options)}${unitLabel(options.unit)}
  </label>`;
}

interface SliderOptions extends NumberOptions {
  min: number;
  max: number;
  /** Gives small values as much room as large ones. Needs `min` above 0. */
  log?: boolean;
  /** The usual part of the range, if the slider is to span only that. Typing reaches the rest. */
  slides?: { readonly min: number; readonly max: number };
  /** Called once, when the drag ends or a number was typed. */
  onChange?: (value: number) => unknown;
}

const LOG_NOTCHES = 100;

export function slider(options: SliderOptions): TemplateResult {
  const { label, value, step, unit, log, onInput, onChange } = options;
  const { min, max } = options.slides ?? options;
  const fraction = log ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
  const read = (event: Event) => {
    const position = inputOf(event).valueAsNumber;
    if (!log) return position;
    const exact = min * (max / min) ** (position / LOG_NOTCHES);
    const rounded = step ? tidy(Math.round(exact / step) * step) : Number(exact.toPrecision(3));
    return clamp(rounded, min, max);
  };
  const onTyped = (given: number) => {
    onInput(given);
    onChange?.(given);
  };
  return html`<div class="field slider">
    <div class="row">
      ${fieldLabel(options)}${numberInput({ ...options, label: `${label}, exact`, onInput: onTyped })}
      ${unitLabel(unit)}
    </div>
    <input
      type="range"
      aria-label=${label}
      aria-valuetext="${tidy(value)} ${unit ?? ''}"
      min=${log ? 0 : min}
      max=${log ? LOG_NOTCHES : max}
      step=${log ? 1 : (step ?? tidy(10 ** Math.floor(Math.log10((max - min) / 100))))}
      style="--fill: ${fraction * 100}%"
      .value=${String(log ? Math.round(fraction * LOG_NOTCHES) : value)}
      @input=${(event: Event) => onInput(read(event))}
      @change=${(event: Event) => onChange?.(read(event))}
    />
  </div>`;
}

export function toggle(options: FieldOptions<boolean>): TemplateResult {
  return html`<label class="toggle row">
    ${fieldLabel(options)}
    <input
      type="checkbox"
      role="switch"
      .checked=${live(options.value)}
      @change=${(event: Event) => options.onInput(inputOf(event).checked)}
    />
  </label>`;
}

export interface Option<T> {
  readonly value: T;
  readonly label: string;
  readonly icon?: Icon;
}

type ChoiceOptions<T> = FieldOptions<T> & { options: readonly Option<T>[] };

/** A few options, all in view. */
export function choice<T>(field: ChoiceOptions<T>): TemplateResult {
  const segment = (option: Option<T>) =>
    html`<button
      type="button"
      aria-pressed=${option.value === field.value}
      @click=${() => field.onInput(option.value)}
    >
      ${option.icon && icon(option.icon)}${option.label}
    </button>`;
  return html`<div class="field" role="group" aria-label=${field.label}>
    ${fieldLabel(field)}
    <div class="segments">${field.options.map(segment)}</div>
  </div>`;
}

/** Many options, in a drop-down list. */
export function select<T>(field: ChoiceOptions<T>): TemplateResult {
  const onChange = (event: Event) =>
    field.onInput(field.options[(event.target as HTMLSelectElement).selectedIndex].value);
  return html`<label class="field">
    ${fieldLabel(field)}
    <select class="input" @change=${onChange}>
      ${field.options.map(({ value, label }) => html`<option .selected=${live(value === field.value)}>${label}</option>`)}
    </select>
  </label>`;
}

interface TextOptions {
  label: string;
  value: string;
  placeholder?: string;
  maxLength?: number;
  /** Called when the typing counts, as `typed` describes. */
  onChange: (value: string) => unknown;
}

export function textField({ label, value, placeholder, maxLength, onChange }: TextOptions): TemplateResult {
  return html`<label class="field">
    ${fieldLabel({ label })}
    <input
      class="input"
      type="text"
      placeholder=${placeholder ?? nothing}
      maxlength=${maxLength ?? nothing}
      ${typed(value, (input) => onChange(input.value))}
    />
  </label>`;
}
