import { plural } from '../../base/plural.js';
import { chat } from '../../doc/kinds/remarks.js';
import type { Edit } from '../../doc/log/edit.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { arrivalWords } from '../../editor/review/words.js';
import type { MailboxStatus, Peer, RoomStatus } from '../../room/room.js';
import type { AnyRoom } from '../../room/watch/watch-room.js';
import { printable } from '../terminal.js';

const line = (text: string) => `${new Date().toTimeString().slice(0, 8)}  ${printable(text)}`;
export const log = (text: string): void => console.log(line(text));
export const warn = (text: string): void => console.error(line(text));

/** Arrivals are summed up over this long, so that a busy room does not flood the log. */
const SUMMARY_MS = 1000;

const MAILBOX_NEWS: Partial<Record<MailboxStatus['state'], string>> = {
  collecting: 'Collecting from the mailbox.',
  current: 'Up to date with the mailbox.',
  'room-full': "This room's mailbox is full. Nothing is lost here.",
  'server-full': "The server's mailbox is full. Nothing is lost here.",
  failing: 'The mailbox does not work. Trying again.',
};

const nameOf = ({ presence }: Peer) => presence.profile?.name ?? 'Someone';

/** Logs each of the sentences that `describe` gives when it begins to hold. */
function logChanges(room: AnyRoom, describe: (status: RoomStatus) => (string | false)[]): void {
  let earlier: unknown[] = [];
  room.statusChanged.on((status) => {
    const sentences = [...new Set(describe(status))];
    for (const sentence of sentences) if (sentence && !earlier.includes(sentence)) log(sentence);
    earlier = sentences;
  });
}

function logArrivals(doc: WorldDoc): void {
  let edits: Edit[] = [];
  let [assets, bytes] = [0, 0];
  let timer: NodeJS.Timeout | undefined;
  const summarise = () => {
    const parts = [
      arrivalWords(doc.log, edits),
      assets > 0 && `${plural(assets, 'asset')} of ${plural(bytes, 'byte')}`,
    ];
    if (parts.some(Boolean)) log(`Received ${parts.filter(Boolean).join(' and ')}.`);
    [edits, assets, bytes, timer] = [[], 0, 0, undefined];
  };
  doc.changed.on(({ added }) => {
    // A long stroke arrives over several summaries, and counts in the first.
    for (const edit of added) if (edit.piece === 0) edits.push(edit);
    timer ??= setTimeout(summarise, SUMMARY_MS);
  });
  doc.assets.added.on((asset) => {
    [assets, bytes] = [assets + 1, bytes + asset.bytes.length];
    timer ??= setTimeout(summarise, SUMMARY_MS);
  });
}

/** Of the chat that comes with a whole world, only the end is logged. */
const MAX_CHAT_LINES = 20;

function logChat(doc: WorldDoc): void {
  doc.changed.on(({ added }) => {
    const lines = added.filter((edit) => edit.is(chat)).slice(-MAX_CHAT_LINES);
    for (const { author, values } of lines) {
      log(`<${doc.authors().find(({ id }) => id === author)?.name ?? 'Someone'}> ${values.text}`);
    }
  });
}

/** Tells who comes and goes, what is transferred and said, and what is wrong. */
export function logRoom(room: AnyRoom, doc: WorldDoc): void {
  // A page may connect a moment before it says who it is.
  const named = new WeakSet<Peer>();
  const introduce = (peer: Peer) => {
    if (!peer.presence.profile || named.has(peer)) return;
    named.add(peer);
    log(`${nameOf(peer)} joined (${peer.link}).`);
  };
  room.joined.on(introduce);
  room.presenceChanged.on(({ peer }) => introduce(peer));
  room.left.on((peer) => named.has(peer) && log(`${nameOf(peer)} left.`));
  logChanges(room, ({ server, serverProblem, world, transfers, hasOtherVersion, droppedFrames, mailbox }) => [
    server === 'online' && `Connected to ${room.signaling}.`,
    server === 'offline' && `${serverProblem ?? `Cannot reach ${room.signaling}.`} Trying again.`,
    doc.log.creationProblem ?? false,
    world === 'nobody' &&
      !doc.log.creationProblem &&
      server === 'online' &&
      'Nobody who holds this world is online. Waiting for someone to open the link.',
    mailbox !== undefined && (MAILBOX_NEWS[mailbox.state] ?? false),
    mailbox?.wasLost === true && 'The mailbox has lost edits, or has expired. Leaving them there again.',
    hasOtherVersion && 'Someone in the room runs a release that cannot talk to this one.',
    droppedFrames > 0 &&
      `Dropped at least ${plural(10 ** Math.floor(Math.log10(droppedFrames)), 'bad frame')}.`,
    ...transfers.map(({ kind, direction, peer }) => {
      const what = kind === 'asset' ? 'assets' : kind;
      return direction === 'up'
        ? `Sending ${what} to ${nameOf(peer)}.`
        : `Fetching ${what} from ${nameOf(peer)}.`;
    }),
  ]);
  logArrivals(doc);
  logChat(doc);
}
