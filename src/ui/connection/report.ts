import { plural } from '../../base/plural.js';
import { countWords } from '../../editor/review/words.js';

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
  unsharedEdits: number;
  unsharedMessages: number;
  missingAssets: number;
  hasGap: boolean;
  hasOtherVersion: boolean;
  transfers: readonly TransferReport[];
  droppedFrames: number;
}

export type Mood = 'good' | 'alone' | 'busy' | 'warning' | 'error';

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

function sharing(report: ConnectionReport): [Mood, string] {
  const { server, world, missingAssets } = report;
  const peers = report.peers.filter(({ sameDevice }) => !sameDevice);
  const people = countPeople(peers);
  const current = people - countPeople(peers.filter(({ upToDate }) => !upToDate));
  const isDownloading = report.transfers.some(
    ({ direction, kind }) => direction === 'down' && kind !== 'heights',
  );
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
  if (unshared) return ['alone', onlyHere];
  return server === 'connecting' ? ['busy', 'Connecting'] : ['alone', 'Only you'];
}

const SAVED = { saved: 'Saved', saving: 'Saving', failed: 'Not saved' };

/** What the indicator says. `saved` is absent while there is no world to save. */
export function headline(report: ConnectionReport): { mood: Mood; saved?: string; shared: string } {
  const [mood, shared] = sharing(report);
  if (report.saved === 'failed') return { mood: 'error', saved: SAVED.failed, shared };
  if (report.world !== 'held') return { mood, shared };
  const isCalm = mood === 'good' || mood === 'alone';
  return { mood: report.saved === 'saving' && isCalm ? 'busy' : mood, saved: SAVED[report.saved], shared };
}
