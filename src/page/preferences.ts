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
