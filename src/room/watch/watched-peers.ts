import { entryOf } from '../../base/collections.js';
import { Signal } from '../../base/signal.js';
import { PRESENCE, type Presence } from '../presence.js';
import { anyObject } from '../shape.js';
import type { Peer } from '../status.js';

type Field = keyof Presence;
const FIELDS = Object.keys(PRESENCE) as Field[];

class WatchedPeer implements Peer {
  readonly link = 'relayed';
  readonly sameDevice = false;
  readonly roundTripMs = undefined;
  readonly answering = true;
  presence: Partial<Presence> = {};
  /** The feeders that say it is there. There are two while one takes over from the other. */
  readonly feeders = new Set<string>();

  constructor(
    readonly id: string,
    private readonly isUpToDate: () => boolean,
  ) {}

  get upToDate(): boolean {
    return this.isUpToDate();
  }
}

/** The editors, as feeders describe them to a watcher. */
export class WatchedPeers {
  readonly joined = new Signal<Peer>();
  readonly left = new Signal<Peer>();
  readonly changed = new Signal<{ peer: Peer; fields: Field[] }>();
  private readonly byId = new Map<string, WatchedPeer>();

  constructor(private readonly isUpToDate: () => boolean) {}

  get all(): Peer[] {
    return [...this.byId.values()];
  }

  /** `people` has the whole presence of each peer that it names. Throws if it is malformed. */
  hear(feeder: string, people: unknown, isWhole: boolean): void {
    const named = anyObject(people);
    for (const [id, presence] of Object.entries(named))
      if (presence) this.update(feeder, id, anyObject(presence));
    for (const peer of [...this.byId.values()]) {
      const isGone = named[peer.id] === null || (isWhole && !named[peer.id]);
      if (!isGone || !peer.feeders.delete(feeder) || peer.feeders.size > 0) continue;
      this.byId.delete(peer.id);
      this.left.emit(peer);
    }
  }

  private update(feeder: string, id: string, given: Record<string, unknown>): void {
    const presence: Partial<Presence> = Object.fromEntries(
      FIELDS.filter((name) => given[name]).map((name) => [name, PRESENCE[name](given[name])]),
    );
    const isNew = !this.byId.has(id);
    const peer = entryOf(this.byId, id, () => new WatchedPeer(id, this.isUpToDate));
    const fields = FIELDS.filter(
      (name) => JSON.stringify(presence[name]) !== JSON.stringify(peer.presence[name]),
    );
    peer.feeders.add(feeder);
    peer.presence = presence;
    if (isNew) this.joined.emit(peer);
    if (fields.length > 0) this.changed.emit({ peer, fields });
  }
}
