/** Chooses what a watcher may be given. What is left out here never leaves the editors' room. */
import { pinExport } from '../../doc/kinds/export-pins.js';
import { version } from '../../doc/kinds/remarks.js';
import { withheld } from '../../doc/kinds/withheld.js';
import { contentOf, type EditContent, encodeValues } from '../../doc/log/content.js';
import { Edit } from '../../doc/log/edit.js';
import { encodeEdit, type Envelope, type SeenList } from '../../doc/log/envelope.js';
import { NOBODY } from '../../doc/log/ids.js';
import type { EditLog } from '../../doc/log/log.js';
import { storedNameOf } from '../../doc/log/registry.js';
import { retract } from '../../doc/log/retraction.js';
import { isDraftOnly } from '../../doc/review/drafts.js';
import { planLand } from '../../doc/state/land-plan.js';
import { overlaps } from '../../terrain/space.js';
import type { Presence } from '../presence.js';
import type { PresenceChange } from '../sync/presence-sync.js';
import { stateAfter, thingHistories, toolsWithPrivacy } from './private-things.js';

/** Every other remark is talk, and so is any that a later release adds. */
const PUBLIC_REMARKS = [pinExport, version];

type Place = Pick<
  Envelope,
  'replica' | 'sequence' | 'strokeNumber' | 'piece' | 'stampMs' | 'counter' | 'time'
>;

/** The bytes of an edit by nobody, at a given place in the log. */
export function editByNobody(place: Place, content: EditContent, seen?: SeenList): Uint8Array {
  const { kind } = content;
  const tool = { tool: storedNameOf(kind), version: kind.version };
  const envelope = { ...place, ...tool, author: NOBODY, footprint: undefined, assets: [] };
  return encodeEdit(envelope, encodeValues(content), seen);
}

const standIns = new WeakMap<Edit, Map<string | undefined, Edit>>();

/** The same bytes on every editor's device, and the same object at each call. */
function standInFor(edit: Edit, log: EditLog, thing?: string): Edit {
  const made = standIns.get(edit) ?? new Map<string | undefined, Edit>();
  const standIn =
    made.get(thing) ??
    new Edit(editByNobody(edit, contentOf(withheld, { thing }, 1), edit.newlySeen), log.registry);
  standIns.set(edit, made.set(thing, standIn));
  return standIn;
}

/**
 * The edits that are withheld because of a thing that is or was private. Those that a watcher needs in order to put
 * the thing away, if it got it while it was public, come with the thing's hash.
 */
function privateEdits(log: EditLog): Map<Edit, string | undefined> {
  const edits = new Map<Edit, string | undefined>();
  for (const [hash, history] of thingHistories(log)) {
    if (!history.some(({ isPrivate }) => isPrivate)) continue;
    const isPublic = stateAfter(history.filter(({ edit }) => log.teamForce.has(edit))) === 'public';
    const mayHaveBeenGiven = history.some(
      ({ isPrivate, places }) => isPrivate === false || (places && !isPrivate),
    );
    for (const { edit, isPrivate, deletes } of history) {
      if (isPublic && log.teamForce.has(edit)) continue;
      edits.set(edit, mayHaveBeenGiven && (isPrivate || deletes) ? hash : undefined);
    }
  }
  return edits;
}

const draftBlocks = (log: EditLog): Edit[] =>
  log.holds.isEmpty
    ? []
    : log.ofKind(log.registry.scriptTools.get('add-block')!).filter((edit) => isDraftOnly(log, edit));

/** A block that a draft adds is part of the team's land all the same if work that was made apart stands on it. */
function draftBlocksInLand(log: EditLog): Edit[] {
  const { creation } = log;
  const blocks = draftBlocks(log);
  if (!creation || blocks.length === 0) return [];
  const { edits } = planLand(log, creation, () => true, { team: true });
  return blocks.filter((edit) => edits.includes(edit));
}

/**
 * For the log as it is now, a function that gives an edit itself, a stand-in for it, or nothing. A replica's lists of
 * seen edits add up, and the land can depend on them, so an edit with such a list always leaves a stand-in.
 */
export function watchRule(log: EditLog): (edit: Edit) => Edit | undefined {
  const hidden = privateEdits(log);
  const mayBePrivate = new Set(toolsWithPrivacy(log.registry).map(({ name }) => name));
  const inLand = draftBlocksInLand(log);
  const isSecret = (edit: Edit) => {
    if (isDraftOnly(log, edit)) return !inLand.includes(edit);
    if (edit.role === 'remark' || edit.isIgnorable) return !PUBLIC_REMARKS.some((kind) => edit.isOf(kind));
    return mayBePrivate.has(edit.tool) && (!edit.isValid() || hidden.has(edit));
  };
  return (edit) => {
    if (!isSecret(edit)) return edit;
    const thing = hidden.get(edit);
    return thing || edit.listsSeen ? standInFor(edit, log, thing) : undefined;
  };
}

/**
 * All that a watcher may be given of a log, in order. Only the assets that these edits name may be given. A stand-in
 * has the `id` of the edit that it replaces, and that edit may be given later, so tell them apart by their bytes.
 */
export function watchableEdits(log: EditLog): Edit[] {
  const give = watchRule(log);
  return log.edits.map(give).filter((edit) => edit !== undefined);
}

/** Whether these new edits can change what `watchRule` says of earlier ones. */
export function changesWatchRule(log: EditLog, added: readonly Edit[]): boolean {
  const tools = new Set([retract, ...toolsWithPrivacy(log.registry)].map(({ name }) => name));
  const places = draftBlocks(log).flatMap(({ footprint }) => footprint ?? []);
  return added.some(
    ({ tool, footprint }) =>
      tools.has(tool) || (footprint && places.some((place) => overlaps(place, footprint))),
  );
}

/** What watchers may see of an editor. A field that is not named here stays in the editors' room. */
export function watchablePresence(presence: Readonly<PresenceChange>, log: EditLog): Partial<Presence> {
  const { profile, camera, cursor, walker, preview, objects, drafting } = presence;
  if (drafting) return { profile, camera };
  const mayBePrivate = new Set<unknown>(toolsWithPrivacy(log.registry).map(({ name }) => name));
  const drafts = objects?.drafts.filter(({ tool }) => !mayBePrivate.has(tool));
  return {
    ...{ profile, camera, cursor, walker },
    preview: mayBePrivate.has(preview?.edit.tool) ? undefined : preview,
    objects: drafts && { drafts, selected: [] },
  };
}
