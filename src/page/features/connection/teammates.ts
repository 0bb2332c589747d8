/** When this device last heard from each teammate, so that land which may be stale does not look current. */
import type { Edit } from '../../../doc/log/edit.js';
import { NOBODY } from '../../../doc/log/ids.js';
import { whoIsIn } from '../../../editor/people.js';
import { catalogue } from '../../../storage/catalogue.js';
import type { TeammateReport } from '../../../ui/connection/report.js';
import type { Page } from '../../context.js';

const STORED_AS = 'last-heard';
/** How often the times are stored while teammates are connected, and how often their words are renewed. */
const INTERVAL_MS = 30_000;

/** Gives the function that lists the teammates who are not connected, the most recently heard first. */
export function absentTeammatesOf(page: Page): () => TeammateReport[] {
  const { room, doc } = page;
  /** By author: when they were last connected to this device. */
  const met = new Map<string, number>();
  /** By author: when they made their newest edit, which may have come through someone else or in a file. */
  const edited = new Map<string, number>();
  const advance = (times: Map<string, number>, author: string, timeMs: number) =>
    times.set(author, Math.max(timeMs, times.get(author) ?? 0));
  const noteEdits = (edits: readonly Edit[]) =>
    edits.forEach(({ author, time }) => advance(edited, author, time));
  const present = () =>
    room.peers.flatMap(({ answering, presence: { profile } }) =>
      answering && profile && !profile.keeper ? profile.author : [],
    );
  const noteCompany = () => present().forEach((author) => advance(met, author, Date.now()));

  // Another tab may have stored later times.
  const store = async () => {
    const stored = await catalogue.readLocal<[string, number][]>(doc.id, STORED_AS);
    for (const [author, timeMs] of stored ?? []) advance(met, author, timeMs);
    if (String([...met]) !== String(stored ?? [])) await catalogue.writeLocal(doc.id, STORED_AS, [...met]);
    if (met.size + edited.size > 1) page.refreshAtRest();
  };
  noteEdits(doc.log.edits);
  doc.changed.on(({ added }) => noteEdits(added));
  room.statusChanged.on(noteCompany);
  for (const signal of [room.joined, room.left]) signal.on(() => (noteCompany(), void store()));
  setInterval(() => void store(), INTERVAL_MS);
  void store();

  let whoIs: ReturnType<typeof whoIsIn> | undefined;
  doc.changed.on(() => (whoIs = undefined));
  return () => {
    // The other authors of a world that was never shared, such as an example, are nobody's teammates.
    const isShared = met.size > 0 || room.sharedState.length > 0 || doc.isWatched;
    const others = new Set(isShared ? [...edited.keys(), ...met.keys()] : []);
    for (const author of [doc.author, NOBODY, ...present()]) others.delete(author);
    return Array.from(others, (author) => ({
      ...(whoIs ??= whoIsIn(doc))(author),
      heardAtMs: Math.max(met.get(author) ?? 0, edited.get(author) ?? 0),
    })).sort((a, b) => b.heardAtMs - a.heardAtMs);
  };
}
