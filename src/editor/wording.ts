/** A refused edit's message names its fields as a script writes them. The page says it in the screen's words. */
import { EditError, InputError, messageOf } from '../base/input-error.js';

/** "maxSlope" and "max-slope" give "Max slope". */
export const sentenceCase = (name: string): string =>
  name.charAt(0).toUpperCase() +
  name
    .slice(1)
    .replace(/-|(?=[A-Z])/g, ' ')
    .toLowerCase();

/** For the parameters whose own names would mean little on the screen. */
const LABELS = new Map([
  ['at', 'The place'],
  ['above', 'The height'],
  ['y', 'The height'],
  ['inner', 'The inner radius'],
  ['outer', 'The outer radius'],
  ['mirror', 'Symmetry'],
  ['text', 'The text'],
]);
const labelOf = (name: string) => LABELS.get(name) ?? sentenceCase(name);

/** A tool's own check may name further fields, as the parameters do. */
const REASON = /^((?:\w+: )*)(?:expected (.*?)(?:, but got .*|\.)|(.*))$/s;
const PARAMETER_NAME = /\b([a-z]+[A-Z]\w*|inner|outer)\b/g;

function reworded({ path, reason }: EditError, label?: string): string {
  const [, further, expected, other] = REASON.exec(reason)!;
  const fields = [...path, ...further.split(': ')].filter((name) => name && !/^entry \d+$/.test(name));
  if (expected) return `${label ?? labelOf(fields.at(-1)!)} must be ${expected}.`;
  return `${sentenceCase(path[0])}: ${other.replace(PARAMETER_NAME, (name) => labelOf(name).toLowerCase())}`;
}

/** What the page shows of any error. */
export const screenMessageOf = (error: unknown): string =>
  error instanceof EditError ? reworded(error) : messageOf(error);

/** Runs the change of one field on the screen, so that a refusal calls the value by that field's label. */
export function labelled<T>(label: string | undefined, change: () => T): T {
  try {
    return change();
  } catch (error) {
    throw error instanceof EditError ? new InputError(reworded(error, label)) : error;
  }
}
