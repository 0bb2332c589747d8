/** The edits for the things that go along with an area. Positions are in metres. */
import { entryOf } from '../../base/collections.js';
import { MAX_BATCH, objectBatch } from '../../objects/batch.js';
import type { Spot } from '../../objects/parameters.js';
import type { Pose, WorldObject } from '../../objects/types.js';
import type { Motion } from '../../terrain/clip/motion.js';
import type { EditJson } from '../../terrain/tool.js';
import type { ClipObject } from './clip.js';

/** A thing where a motion takes it. Only a fixed height is lifted, since any other thing rides the ground. */
export function carriedPose<T extends Pose>(thing: T, motion: Motion, lift: number): T {
  const { x, z } = motion.forward(thing.x, thing.z);
  const height = thing.fixed ? thing.height + lift : thing.height;
  return { ...thing, x, z, height, turn: motion.turnOf(thing.turn), tilt: motion.tiltOf(thing.tilt) };
}

/** The fields that say where a marker, zone, path, lake or curve is. */
interface Placed {
  readonly tool?: string;
  readonly at?: Spot;
  readonly points?: readonly Spot[];
  readonly outline?: readonly Spot[];
  readonly y?: number;
  readonly level?: number;
  readonly heights?: readonly number[];
  readonly turn?: number;
  readonly tilt?: Pose['tilt'];
  readonly side?: string;
  readonly offset?: number;
}

export const spotsOf = ({ at, points, outline }: Placed): readonly Spot[] =>
  points ?? outline ?? (at ? [at] : []);

/** Only the fields that the motion changes, so that a teammate's change to any other stands. */
export function carriedFields(fields: Placed, motion: Motion, lift: number): Placed {
  const { tool, at, points, outline, y, level, heights, turn, tilt, side, offset } = fields;
  const moved = ([east, south]: Spot): Spot => {
    const { x, z } = motion.forward(east, south);
    return [x, z];
  };
  const lifted = (metres: number | undefined) =>
    metres === undefined || lift === 0 ? undefined : metres + lift;
  const changes: Placed = {
    at: at && moved(at),
    points: points?.map(moved),
    outline: outline?.map(moved),
    y: lifted(y),
    level: lifted(level),
    heights: heights?.map((metres) => metres + lift),
    ...(tool === 'marker' &&
      !motion.isShift && { turn: motion.turnOf(turn ?? 0), tilt: tilt && motion.tiltOf(tilt) }),
    // Left and right swap in a mirror.
    ...(motion.mirrors && side === 'middle' && { offset: 0 - (offset ?? 0) }),
    ...(motion.mirrors &&
      (side === 'left' || side === 'right') && { side: side === 'left' ? 'right' : 'left' }),
  };
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}

/** Fixed objects and those that ride the ground get batches of their own. */
function batchesOf(objects: readonly ClipObject[], fieldsOf: (batch: ClipObject[]) => object): EditJson[] {
  return [false, true].flatMap((isFixed) => {
    const group = objects.filter(({ fixed }) => fixed === isFixed);
    return Array.from({ length: Math.ceil(group.length / MAX_BATCH) }, (_, index) => {
      const batch = group.slice(index * MAX_BATCH, (index + 1) * MAX_BATCH);
      return { tool: objectBatch.name, ids: batch.map(({ id }) => id), ...fieldsOf(batch) };
    });
  });
}

const placesOf = (batch: WorldObject[]) => ({ x: batch.map(({ x }) => x), z: batch.map(({ z }) => z) });
const turnsOf = (batch: WorldObject[]) => ({ turn: batch.map(({ turn }) => turn) });
const tiltsOf = (batch: WorldObject[]) => ({
  tiltX: batch.map(({ tilt }) => tilt[0]),
  tiltZ: batch.map(({ tilt }) => tilt[1]),
});
const heightsOf = (batch: WorldObject[]) => ({
  [batch[0].fixed ? 'y' : 'above']: batch.map(({ height }) => height),
});

export const removalsOf = (objects: readonly WorldObject[]): EditJson[] =>
  batchesOf(objects, () => ({ delete: true }));

/** `objects` have their new poses. Poses are absolute, so two people who move them apart do not move them twice as far. */
export const movesOf = (objects: readonly WorldObject[], motion: Motion): EditJson[] =>
  batchesOf(objects, (batch) => ({
    ...placesOf(batch),
    ...(batch[0].fixed && heightsOf(batch)),
    ...(!motion.isShift && turnsOf(batch)),
    ...(motion.mirrors && tiltsOf(batch)),
  }));

export const placingsOf = (objects: readonly ClipObject[]): EditJson[] =>
  batchesOf(objects, (batch) => {
    const sorts = new Map<string, { index: number; sort: object }>();
    const sort = batch.map(({ model, name, color, solid, scattered, forest }) => {
      const sort = { model, name, color, solid, scattered, forest };
      return entryOf(sorts, JSON.stringify(sort), () => ({ index: sorts.size, sort })).index;
    });
    const [scaleX, scaleY, scaleZ] = [0, 1, 2].map((axis) => batch.map(({ scale }) => scale[axis]));
    const isEven = batch.every(({ scale: [x, y, z] }) => x === y && x === z);
    return {
      ...{ ...placesOf(batch), ...heightsOf(batch), ...turnsOf(batch), ...tiltsOf(batch) },
      ...{ scaleX, ...(!isEven && { scaleY, scaleZ }) },
      ...{ sort, sorts: Array.from(sorts.values(), ({ sort }) => sort) },
    };
  });
