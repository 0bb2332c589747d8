/** The stroke that moves, copies or clears a clip: its blocks, its ground, its curves, and the things on it. */
import { entryOf } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import { type Carrying, clearArea, copyArea, type Ground, moveArea } from '../../doc/kinds/areas.js';
import { regrouping } from '../../doc/kinds/groups.js';
import { locksOf } from '../../doc/kinds/locks.js';
import { contentToJson, type EditContent } from '../../doc/log/content.js';
import type { EditLog } from '../../doc/log/log.js';
import { sceneryOf } from '../../doc/state/objects.js';
import type { Spot } from '../../objects/parameters.js';
import { siteOfId } from '../../objects/state/plots.js';
import { MaskShape } from '../../terrain/area/index.js';
import type { Cutting } from '../../terrain/clip/cutting.js';
import { Motion } from '../../terrain/clip/motion.js';
import type { PublishedTiles } from '../../terrain/replay/published-tiles.js';
import { type EditJson, isVersionOf } from '../../terrain/tool.js';
import { carriedFields, carriedPose, movesOf, placingsOf, removalsOf, spotsOf } from './carried.js';
import type { Clip, ClipObject, ClipThing } from './clip.js';
import { landingOfClip } from './landing.js';

const MOST_NAMED_BLOCKS = 6;
const STILL = { by: [0, 0], turn: 0, mirror: 'none', lift: 0, sit: false, pastEdge: 'crop' } as const;

export interface Destination {
  readonly log: EditLog;
  readonly published: PublishedTiles;
  /** Sixteen hexadecimal digits that no other stroke has, from which the ids of new things are made. */
  readonly seed: string;
  /** Makes an asset, and gives its hash. */
  store(cutting: Cutting): string;
}

export const groundOf = ({ corner, pivot, ground }: Clip, asset: string): Ground => ({
  asset,
  corner: [corner.x, corner.z],
  size: [ground.columns, ground.rows],
  pivot: [pivot.x, pivot.z],
});

/** A tree leaves its site under another id, so that the site can be planted again. It keeps its forest and its group. */
function movedObjects(objects: readonly ClipObject[], motion: Motion, log: EditLog): EditJson[] {
  const standing = sceneryOf(log).objects;
  const isOnSite = ({ id, scattered }: ClipObject) => scattered && siteOfId(id) !== undefined;
  const trees = objects.filter(isOnSite);
  const renamed = trees.map((tree) => {
    // Two people who move the same tree apart choose the same id, so it is not doubled.
    let id = `moved ${tree.id}`;
    for (let count = 2; standing.has(id); count++) id = `moved ${tree.id} ${count}`;
    return { ...tree, id };
  });
  const others = objects.filter((object) => !isOnSite(object));
  const keys = trees.map(({ id }, index) => ({ was: `object:${id}`, now: `object:${renamed[index].id}` }));
  return [...movesOf(others, motion), ...removalsOf(trees), ...placingsOf(renamed), ...regrouping(log, keys)];
}

/** `request` is a `move-area`, `copy-area` or `clear-area` without its ground. */
export function strokeOf(clip: Clip, request: EditContent, destination: Destination): EditJson[] {
  const { log, published, seed } = destination;
  const { cell } = clip;
  const [isCopy, isClear] = [copyArea, clearArea].map((tool) => isVersionOf(request.kind, tool));
  const values: Carrying = { ...STILL, ...(request.values as Carrying) };
  const { lift, blocks } = landingOfClip(clip, values, published);
  if (blocks.length > 0 && values.pastEdge === 'refuse') {
    const named = blocks.slice(0, MOST_NAMED_BLOCKS).map((block) => `[${block.join(', ')}]`);
    throw new InputError(
      `the area would reach past the edge of the land, and needs ${plural(blocks.length, 'more block')}: ` +
        `${named.join(', ')}${blocks.length > named.length ? ', …' : ''}. Give "pastEdge": "add-blocks" or "crop".`,
    );
  }
  const motion = new Motion({ x: clip.pivot.x * cell, z: clip.pivot.z * cell }, values);
  const laying = (kind: EditContent['kind'], cutting: Cutting, more?: object) => {
    const ground = groundOf(clip, destination.store(cutting));
    return contentToJson(
      { kind, values: { ...values, lift, sit: false, ground, ...more }, mask: request.mask },
      cell,
    );
  };

  // A thing stays as it is if it stands in a lock that it would have to leave, or would land in one.
  const { inside, outside = [] } = request.mask ?? {};
  const open = new MaskShape({ inside, outside: [...outside, ...locksOf(log).map(({ area }) => area)] });
  const mayGo = ([east, south]: Spot) => {
    const to = motion.forward(east, south);
    return (isCopy || open.allows(east / cell, south / cell)) && open.allows(to.x / cell, to.z / cell);
  };
  const objects = clip.objects
    .filter(({ x, z }) => mayGo([x, z]))
    .map((object) => carriedPose(object, motion, lift));
  const things = clip.things.filter(({ edit }) => spotsOf(edit).every(mayGo));
  const carried = (fields: object) => carriedFields(fields, motion, lift);
  let made = 0;
  const newId = () => `${seed}.${made++}`;

  const curveEdits = ({ id, edit, details }: ClipThing): EditJson[] => {
    if (isClear) return id ? [{ ...edit, amends: id, removed: true }] : [];
    const isNew = isCopy || id === undefined;
    const curve = isNew ? newId() : id;
    const newDetails = details && { ...(isNew && details), ...carried(details) };
    return [
      isNew ? { tool: 'add-curve', curve, kind: edit.tool } : { tool: 'lay-again', curve },
      { ...edit, ...carried(edit), amends: curve },
      ...(newDetails && Object.keys(newDetails).length > 0
        ? [{ tool: 'road-details', road: curve, ...newDetails }]
        : []),
    ];
  };
  const thingEdit = ({ id, edit }: ClipThing): EditJson => {
    if (isClear) return { tool: edit.tool, id, delete: true, near: spotsOf(edit)[0] };
    return isCopy ? { ...edit, ...carried(edit), id: newId() } : { tool: edit.tool, id, ...carried(edit) };
  };
  const objectEdits = () => {
    if (isClear) return removalsOf(objects);
    if (isVersionOf(request.kind, moveArea)) return movedObjects(objects, motion, log);
    const forests = new Map<string, string>();
    const copyOf = ({ forest, ...object }: ClipObject) => ({
      ...object,
      id: newId(),
      forest: forest && entryOf(forests, forest, newId),
    });
    return placingsOf(objects.map(copyOf));
  };
  const NO_AREA = { outline: undefined, parts: undefined, invert: undefined, carry: undefined };
  return [
    ...(values.pastEdge === 'add-blocks' ? blocks.map((block) => ({ tool: 'add-block', block })) : []),
    laying(request.kind, clip.under ?? clip.ground),
    ...clip.curves.flatMap(curveEdits),
    ...(clip.over && !isClear ? [laying(copyArea, clip.over, NO_AREA)] : []),
    ...(isCopy || !clip.ground.heights ? [] : clip.staying.map((curve) => ({ tool: 'lay-again', curve }))),
    ...things.map(thingEdit),
    ...objectEdits(),
  ];
}
