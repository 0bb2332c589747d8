import type { PropertyValue } from '../../objects/types.js';

/** Numbers, `true` and `false` keep their type; quotes make text of them. */
export function valueOfText(text: string): PropertyValue {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'boolean' || typeof value === 'string' || Number.isFinite(value)
      ? (value as PropertyValue)
      : text;
  } catch {
    return text;
  }
}

export const textOfValue = (value: PropertyValue): string =>
  valueOfText(String(value)) === value ? String(value) : JSON.stringify(value);
