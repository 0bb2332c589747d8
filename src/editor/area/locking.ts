/** Locking and lifting, as the page does them. Each is one undo step. */
import { lock, type Lock, locksOf } from '../../doc/kinds/locks.js';
import { randomReplicaId } from '../../doc/log/ids.js';
import { visibleBlocks } from '../../doc/state/land-plan.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { type Area, areaToJson, boundsOfCorners, isUnbounded } from '../../terrain/area/index.js';
import { type Bounds, centreOf, extentOf } from '../../terrain/space.js';

/** The same land as `area` takes within a rectangle, as an area that has an outline and is not inverted. */
function bounded(area: Area, { minX, minZ, maxX, maxZ }: Bounds): Area {
  const { outline, feather, invert } = area;
  const parts = [...(outline ? [{ mode: 'add', outline } as const] : []), ...(area.parts ?? [])].map(
    (part) => (invert ? ({ ...part, mode: part.mode === 'add' ? 'subtract' : 'add' } as const) : part),
  );
  const box = [minX, maxX, maxX, minX].map((x, index) => ({ x, z: index < 2 ? minZ : maxZ, pressure: 1 }));
  const start = isUnbounded(area)
    ? box
    : parts.splice(0, parts.findIndex(({ mode }) => mode === 'add') + 1).at(-1)?.outline;
  return { outline: start, feather, parts: parts.length > 0 ? parts : undefined };
}

function freeName(locks: readonly Lock[]): string {
  let number = 1;
  while (locks.some(({ name }) => name === `Lock ${number}`)) number++;
  return `Lock ${number}`;
}

/** Locks an area, which is in cells. Without a name it is numbered. Returns the lock's id. Throws an InputError. */
export function lockArea(doc: WorldDoc, area: Area, name = ''): string {
  const land = extentOf(visibleBlocks(doc.log));
  const fields = areaToJson(land ? bounded(area, land) : area, doc.log.requireCreation().cell);
  const id = randomReplicaId();
  doc.commit([doc.content(lock, { id, name: name.trim() || freeName(locksOf(doc.log)), ...fields })]);
  return id;
}

/** The rectangle around a lock's first outline, in cells. */
export const boundsOfLock = ({ area }: Lock): Bounds => boundsOfCorners(area.outline ?? []);

export function changeLock(doc: WorldDoc, standing: Lock, fields: { name: string } | { delete: true }): void {
  const { cell } = doc.log.requireCreation();
  const near = centreOf(boundsOfLock(standing)).map((cells) => cells * cell);
  doc.commit([doc.content(lock, { id: standing.id, near, ...fields })]);
}
