import type { Edit } from '../../../doc/log/edit.js';
import type { WorldDoc } from '../../../doc/world-doc.js';
import { STRANGER } from '../../../editor/people.js';
import type { Peer } from '../../../room/room.js';
import type { AssetReport } from '../../../ui/connection/panel.js';
import type { ConnectionReport } from '../../../ui/connection/report.js';
import { SAFARI_CAVEAT } from '../../safari.js';
import type { Page } from '../../context.js';

const profileOf = (peer: Peer) => peer.presence.profile ?? STRANGER;

export function reportOf({ room, storage, doc }: Page): ConnectionReport {
  const { status } = room;
  return {
    ...status,
    saved: storage.state,
    saveProblem: storage.problem,
    isWatching: doc.isWatched,
    storageCaveat: SAFARI_CAVEAT,
    worldProblem: doc.log.creationProblem,
    serverAddress: room.signaling,
    peers: status.peers.map((peer) => {
      const { link, sameDevice, roundTripMs, answering, upToDate } = peer;
      return { ...profileOf(peer), link, sameDevice, roundTripMs, answering, upToDate };
    }),
    transfers: status.transfers.map((transfer) => ({ ...transfer, peer: profileOf(transfer.peer).name })),
  };
}

/** Gives the function that lists the assets that the world's edits name, the missing ones first. */
export function assetsOf(doc: WorldDoc): () => AssetReport[] {
  const firstUse = new Map<string, Edit>();
  const note = (edits: readonly Edit[]) => {
    for (const edit of edits)
      for (const hash of edit.assets) if (!firstUse.has(hash)) firstUse.set(hash, edit);
  };
  note(doc.log.edits);
  doc.changed.on(({ added }) => note(added));
  return () => {
    const names = new Map(firstUse.size > 0 ? doc.authors().map(({ id, name }) => [id, name]) : []);
    return Array.from(firstUse, ([hash, { tool, author }]) => ({
      hash,
      use: `${tool} by ${names.get(author) ?? STRANGER.name}`,
      bytes: doc.assets.get(hash)?.length,
    })).sort((a, b) => Number(a.bytes !== undefined) - Number(b.bytes !== undefined));
  };
}
