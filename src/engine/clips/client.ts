/** Clips from outside the engine's thread. */
import { InputError } from '../../base/input-error.js';
import type { Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { EditJson } from '../../terrain/tool.js';
import type { EngineClient } from '../worker/client.js';
import type { Rehearsed } from './protocol.js';
import type { ClipService } from './service.js';

/** Calls a method of the engine's `ClipService`. Bad input rejects with an InputError. */
export async function askClips<Name extends keyof ClipService>(
  engine: EngineClient,
  name: Name,
  ...args: Parameters<ClipService[Name]>
): Promise<Awaited<ReturnType<ClipService[Name]>>> {
  const answer = await engine.calls.clips(name, args);
  if ('problem' in answer) throw new InputError(answer.problem);
  return answer.value as Awaited<ReturnType<ClipService[Name]>>;
}

/** Commits each line as one stroke. A line that names an earlier one waits until that has its real ids. */
export function commitRehearsed(doc: WorldDoc, { lines, replica, assets }: Rehearsed): Edit[] {
  const { cell } = doc.log.requireCreation();
  const parse = (edit: EditJson) => doc.log.registry.parse(edit, cell);
  const realIds = new Map<string, string>();
  const committed: Edit[][] = [];
  const namesEarlier = lines.map(({ edits }) => JSON.stringify(edits).includes(replica));
  const isSimple = (index: number) => lines[index]?.edits.length === 1 && !namesEarlier[index];
  const withRealIds = (edits: readonly EditJson[]) =>
    JSON.parse(
      JSON.stringify(edits).replace(new RegExp(`${replica}[.:]\\d+`, 'g'), (id) => realIds.get(id) ?? id),
    ) as EditJson[];

  for (const asset of assets) doc.assets.addChecked(asset);
  for (let first = 0, end; first < lines.length; first = end) {
    for (end = first + 1; isSimple(first) && isSimple(end);) end++;
    const edits = lines.slice(first, end).flatMap(({ edits }) => edits);
    const contents = (namesEarlier[first] ? withRealIds(edits) : edits).map(parse);
    const added = doc.commit(contents, { together: end === first + 1 });
    committed.push(added);
    const starts = added.filter(({ piece }) => piece === 0);
    for (const [offset, { id, stroke }] of starts.entries())
      realIds.set(lines[first + offset].firstId, id).set(`${replica}.${first + offset}`, stroke);
  }
  return committed.flat();
}
