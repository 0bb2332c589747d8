import type { ViewOptions } from '../render/view.js';

/** Small choices that this device remembers. A browser that refuses to store them just forgets them. */

const keyOf = (name: string) => `terrajam.${name}`;

/** The values may be from another release: check each one. */
export function readPreference(name: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(localStorage.getItem(keyOf(name)) ?? '{}') as object) };
  } catch {
    return {};
  }
}

export function writePreference(name: string, values: Record<string, unknown>): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(values));
  } catch {
    // They hold until the page is closed.
  }
}

type Choice = NonNullable<ViewOptions['quality']>;

export const QUALITY_LABELS = new Map<Choice, string>([
  ['auto', 'automatic'],
  ['high', 'best'],
  ['low', 'fastest'],
]);

/** From `?quality=`, else what was chosen on this device. */
export function wantedQuality(address: URL): Choice {
  const named = address.searchParams.get('quality') ?? readPreference('view').quality;
  return [...QUALITY_LABELS.keys()].find((choice) => choice === named) ?? 'auto';
}

export const rememberQuality = (quality: Choice): void => writePreference('view', { quality });
