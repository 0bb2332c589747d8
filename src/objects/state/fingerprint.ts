import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { batchesOf, entryOf } from '../../base/collections.js';
import { createSha256 } from '../../base/native.js';
import type { Thing } from '../types.js';
import type { ObjectMap } from './object-map.js';
import { objectIn, PLOT_SITES } from './plots.js';

/** Enough for a tree's line to be told by the first six characters of its x. */
const HEAD_LENGTH = 19;
const HEADS_AT_ONCE = 64;

const startOf = ({ kind, name, x }: Thing): string =>
  `["${kind}",${name ? JSON.stringify(name) : '""'},${x},`;

/** As `JSON.stringify` would write it, in a fraction of the time. Only a name and properties can need escapes. */
function looksOf(thing: Thing): string {
  const { z, height, fixed, tilt } = thing;
  const own =
    thing.kind === 'object'
      ? `["${thing.model}",[${thing.scale[0]},${thing.scale[1]},${thing.scale[2]}],"${thing.color}",${thing.solid}]`
      : JSON.stringify([
          thing.private,
          Object.entries(thing.properties).sort(([a], [b]) => (a < b ? -1 : 1)),
        ]);
  const turn = (Math.round(100 * thing.turn) + 36_000) % 36_000;
  return `${startOf(thing)}${z},${height},${fixed},${turn},[${tilt[0]},${tilt[1]}],${own}]`;
}

/** How a thing's line begins. No head begins with another, so lines sort by their heads first. */
const headOf = (thing: Thing): string => startOf(thing).slice(0, HEAD_LENGTH);

/**
 * Mixes what shows, not ids or authors, into the land's fingerprint: a line for each thing, sorted. Bare land keeps
 * its own. Only the lines of a few heads exist at a time, since millions of them would not fit in memory.
 */
export function fingerprintWith(
  land: string,
  { objects, markers }: { objects: ObjectMap; markers: ReadonlyMap<string, Thing> },
): string {
  if (objects.size + markers.size === 0) return land;
  const stands = objects.stands();
  /** Each number stands for a stand and an index in it. */
  const byHead = new Map<string, (Thing | number)[]>();
  const listOf = (thing: Thing) => entryOf(byHead, headOf(thing), () => []);
  for (const thing of [...objects.loose().map(({ thing }) => thing), ...markers.values()])
    listOf(thing).push(thing);
  stands.forEach((stand, number) =>
    stand.slots.forEach((_, index) => listOf(objectIn(stand, index)).push(number * PLOT_SITES + index)),
  );
  const thingOf = (listed: Thing | number) =>
    typeof listed === 'number'
      ? objectIn(stands[Math.floor(listed / PLOT_SITES)], listed % PLOT_SITES)
      : listed;
  const hash = createSha256();
  hash.update(utf8ToBytes(land));
  const linesOf = (head: string) =>
    byHead
      .get(head)!
      .map((listed) => looksOf(thingOf(listed)))
      .sort();
  for (const heads of batchesOf([...byHead.keys()].sort(), HEADS_AT_ONCE))
    hash.update(utf8ToBytes(`\n${heads.flatMap(linesOf).join('\n')}`));
  return bytesToHex(hash.digest());
}
