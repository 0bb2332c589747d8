import { Download } from './downloads.js';
import { nearest, type Session } from './session.js';
import { tagged, type Content } from './uploads.js';

/** Cached heights only speed up the first view, so the download is given up after a few tries. */
const MAX_TRIES = 4;

export type HeightsSource = () => Promise<Uint8Array | undefined>;

/** Passes cached heights from a peer that has replayed the world to one that has not yet. */
export class HeightsSync {
  source: HeightsSource | undefined;
  private making: Promise<Content | undefined> | undefined;

  /** Encodes our heights for a peer. Peers that ask at the same time share one encoding. */
  content(): Promise<Content | undefined> | undefined {
    return (this.making ??= this.source?.()
      .then((bytes) => bytes && tagged(bytes))
      .catch(() => undefined)
      .finally(() => (this.making = undefined)));
  }

  async fetch(sessions: () => readonly Session[], maxBytes: number): Promise<Uint8Array | undefined> {
    const download = new Download({ type: 'heights' }, maxBytes);
    const refused = new Set<Session>();
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const likely = sessions().filter((session) => session.vector.size > 0 && !refused.has(session));
      const session = nearest(likely.filter(({ presence }) => !presence.profile?.keeper));
      if (!session) break;
      const outcome = await session.downloader.fetch(download);
      if (outcome === 'done') return download.bytes;
      if (outcome === 'absent') refused.add(session);
    }
    return undefined;
  }
}
