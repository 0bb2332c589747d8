import { plural } from '../../base/plural.js';
import { countWords } from '../../editor/review/words.js';
import { timeAgo } from '../kit/text.js';

export interface PeerReport {
  /** Unknown until the peer has said who it is. */
  author?: string;
  name: string;
  color: string;
  link: 'direct' | 'relayed';
  sameDevice: boolean;
  roundTripMs: number | undefined;
  answering: boolean;
  upToDate: boolean;
}

export interface TransferReport {
  kind: 'edits' | 'asset' | 'heights';
  name?: string;
  direction: 'down' | 'up';
  peer: string;
  bytes: number;
  total: number | undefined;
}

/** Someone who works on this world, and is not connected now. */
export interface TeammateReport {
  name: string;
  color: string;
  heardAtMs: number;
}

export interface MailboxReport {
  state:
    | 'offline'
    | 'checking'
    | 'collecting'
    | 'waiting'
    | 'leaving'
    | 'current'
    | 'room-full'
    | 'server-full'
    | 'failing';
  progress: { bytes: number; total: number } | undefined;
  bytes: number;
  roomBytes: number;
  days: number;
  wasLost: boolean;
}

/** All that is known about where the work is. */
export interface ConnectionReport {
  saved: 'saved' | 'saving' | 'failed';
  saveProblem: string | undefined;
  /** How this browser may lose what it has saved. */
  storageCaveat?: string;
  /** The page has a link that can only watch. */
  isWatching?: boolean;
  server: 'none' | 'connecting' | 'online' | 'offline';
  serverAddress: string | undefined;
  serverProblem: string | undefined;
  world: 'searching' | 'nobody' | 'downloading' | 'held';
  /** Why the world cannot be opened although it has arrived. */
  worldProblem?: string;
  peers: readonly PeerReport[];
  /** The most recently heard first. */
  absent?: readonly TeammateReport[];
  mailbox?: MailboxReport;
  unsharedEdits: number;
  unsharedMessages: number;
  missingAssets: number;
  hasGap: boolean;
  hasOtherVersion: boolean;
  transfers: readonly TransferReport[];
  droppedFrames: number;
}

export type Mood = 'good' | 'alone' | 'stale' | 'busy' | 'warning' | 'error';

/** Someone with several tabs counts once. */
const countPeople = (peers: readonly PeerReport[]) => new Set(peers.map((peer) => peer.author ?? peer)).size;

/** A sentence about what this author has done that no other device has. Undefined if there is nothing. */
export function unsharedWords({
  unsharedEdits,
  unsharedMessages,
}: Pick<ConnectionReport, 'unsharedEdits' | 'unsharedMessages'>): string | undefined {
  const count = unsharedEdits + unsharedMessages;
  if (count === 0) return undefined;
  return `${countWords(unsharedEdits, unsharedMessages)} of yours ${count === 1 ? 'is' : 'are'} only on this device.`;
}

const MAILBOX_TROUBLES: Partial<Record<MailboxReport['state'], string>> = {
  'room-full': 'Mailbox full',
  'server-full': 'Mailbox full',
  failing: 'Mailbox not working',
};

/** For someone who is alone, with a mailbox that can be reached. */
function mailing({ state }: MailboxReport, unshared: string): [Mood, string] {
  const trouble = MAILBOX_TROUBLES[state];
  if (trouble) return ['warning', unshared ? `${trouble}, ${unshared} only here` : trouble];
  if (state === 'current') return ['good', 'In the mailbox'];
  if (state === 'checking') return ['busy', 'Checking for mail'];
  return ['busy', unshared ? `Sending ${unshared}` : 'Sending'];
}

function sharing(report: ConnectionReport): [Mood, string] {
  const { server, world, missingAssets, mailbox } = report;
  const peers = report.peers.filter(({ sameDevice }) => !sameDevice);
  const people = countPeople(peers);
  const current = people - countPeople(peers.filter(({ upToDate }) => !upToDate));
  const isDownloading =
    mailbox?.state === 'collecting' ||
    report.transfers.some(({ direction, kind }) => direction === 'down' && kind !== 'heights');
  const unshared = countWords(report.unsharedEdits, report.unsharedMessages);
  const onlyHere = `${unshared} only here`;

  if (world === 'searching') return ['busy', 'Looking for peers'];
  if (world === 'nobody') return ['warning', server === 'offline' ? 'Offline' : 'Nobody online'];
  if (isDownloading)
    return ['busy', missingAssets > 0 ? `Fetching ${plural(missingAssets, 'asset')}` : 'Catching up'];
  if (missingAssets > 0) return ['warning', `${plural(missingAssets, 'asset')} missing`];
  if (report.hasGap) return ['warning', 'Some edits are missing'];
  if (report.isWatching && server === 'online')
    return peers.length > 0 ? ['good', 'Live'] : ['alone', 'No editor online'];
  if (peers.some(({ answering }) => answering)) {
    if (current === people) return ['good', `In sync with ${plural(current, 'peer')}`];
    if (unshared) return ['busy', `Sending ${unshared}`];
    return ['busy', `In sync with ${current} of ${people}`];
  }
  if (peers.length > 0 || server === 'offline') {
    const trouble = server === 'offline' ? 'Offline' : 'Reconnecting';
    return ['warning', unshared ? `${trouble}, ${onlyHere}` : trouble];
  }
  if (mailbox && mailbox.state !== 'offline') return mailing(mailbox, unshared);
  if (unshared) return ['alone', onlyHere];
  return server === 'connecting' ? ['busy', 'Connecting'] : ['alone', 'Only you'];
}

const SAVED = { saved: 'Saved', saving: 'Saving', failed: 'Not saved' };

/** After this long without a word from any teammate, the land may well be behind theirs. */
const STALE_MS = 10 * 60_000;
const MOST_NAMED = 8;

export interface Headline {
  mood: Mood;
  /** Absent while there is no world to save. */
  saved?: string;
  shared: string;
  /** Why the land may be behind, or the work may not reach those who are away. */
  caveat?: string;
  /** When each teammate who is away was last heard from, unless a mailbox brings their work anyway. */
  lastHeard?: string;
}

/** What the indicator says. */
export function headline(report: ConnectionReport, nowMs = Date.now()): Headline {
  const [mood, shared] = sharing(report);
  if (report.saved === 'failed') return { mood: 'error', saved: SAVED.failed, shared };
  if (report.world !== 'held') return { mood, shared };
  const isCalm = mood === 'good' || mood === 'alone';
  const line = {
    mood: report.saved === 'saving' && isCalm ? 'busy' : mood,
    saved: SAVED[report.saved],
    shared,
  };

  const { mailbox, absent = [] } = report;
  const trouble = mailbox && MAILBOX_TROUBLES[mailbox.state];
  if (mailbox && mailbox.state !== 'offline' && !trouble) return line;
  const times = absent.map(({ name, heardAtMs }) => `${name} ${timeAgo(heardAtMs, nowMs)}`);
  const more = times.length > MOST_NAMED ? ` and ${plural(times.length - MOST_NAMED, 'other')} earlier` : '';
  const lastHeard =
    times.length > 0 ? `Last heard from ${times.slice(0, MOST_NAMED).join(', ')}${more}` : undefined;
  if (report.peers.some(({ answering, sameDevice }) => answering && !sameDevice)) {
    return { ...line, lastHeard, ...(trouble && { mood: 'warning', caveat: trouble }) };
  }
  const isStale = line.mood === 'alone' && absent.length > 0 && nowMs - absent[0].heardAtMs > STALE_MS;
  return { ...line, lastHeard, caveat: lastHeard, ...(isStale && { mood: 'stale' }) };
}
