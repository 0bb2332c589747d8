/** Lets a new reading of plain data share what it can with the last one, so that `===` tells what has changed. */

type Fields = Record<string, unknown>;

function haveSameBytes(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const [left, right] = [a, b].map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}

const idOf = (entry: unknown): unknown => (entry as { id?: unknown } | null | undefined)?.id;

/** Entries that have an `id` are matched by it, so that removing one does not change all that follow. */
function keepEntries(before: readonly unknown[], now: readonly unknown[]): readonly unknown[] {
  let byId: Map<unknown, unknown> | undefined;
  const kept = now.map((entry, index) => {
    if (entry === before[index]) return entry;
    const id = idOf(entry);
    if (id === idOf(before[index])) return keepUnchanged(before[index], entry);
    byId ??= new Map(before.map((earlier) => [idOf(earlier), earlier]));
    return keepUnchanged(byId.get(id), entry);
  });
  const isSame = kept.length === before.length && kept.every((entry, i) => Object.is(entry, before[i]));
  return isSame ? before : kept;
}

function keepValues(before: Map<unknown, unknown>, now: Map<unknown, unknown>): Map<unknown, unknown> {
  const kept = new Map(Array.from(now, ([key, value]) => [key, keepUnchanged(before.get(key), value)]));
  const earlier = [...before];
  const isSame =
    kept.size === before.size &&
    [...kept].every(([key, value], i) => key === earlier[i][0] && Object.is(value, earlier[i][1]));
  return isSame ? before : kept;
}

function keepFields(before: Fields, now: Fields): Fields {
  const [names, earlierNames] = [Object.keys(now), Object.keys(before)];
  const kept = { ...now };
  let isSame = names.length === earlierNames.length;
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    kept[name] = keepUnchanged(before[name], now[name]);
    isSame &&= name === earlierNames[i] && Object.is(kept[name], before[name]);
  }
  return isSame ? before : kept;
}

/**
 * Gives a value that equals `now`, in which every part that equals its counterpart in `before` is that very object.
 * It looks into plain objects, arrays, typed arrays and maps, and changes neither argument. Order counts.
 */
export function keepUnchanged<T>(before: unknown, now: T): T {
  if (before === now || typeof before !== 'object' || typeof now !== 'object' || !before || !now) return now;
  const prototype: unknown = Object.getPrototypeOf(now);
  if (prototype !== Object.getPrototypeOf(before)) return now;
  if (prototype === Object.prototype) return keepFields(before as Fields, now as Fields) as T;
  if (Array.isArray(now)) return keepEntries(before as unknown[], now) as T;
  if (now instanceof Map) return keepValues(before as Map<unknown, unknown>, now) as T;
  return ArrayBuffer.isView(now) && haveSameBytes(before as ArrayBufferView, now) ? (before as T) : now;
}
