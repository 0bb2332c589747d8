import type { WorldDoc } from '../../doc/world-doc.js';
import { FEEDERS } from '../../signaling/protocol.js';
import { ServerBus } from '../net/server-bus.js';
import type { Presence, Room, RoomOptions } from '../room.js';
import { Broadcast, type People } from './broadcast.js';
import { EditorKeys } from './keys.js';
import { watchablePresence } from './watchable.js';

/** A newcomer first has time to meet the others, who may know that something has become private. */
const SETTLING_TICKS = 2;
/** How long a feeder stays out of a watch room that floods it. */
const REST_TICKS = 10;

export interface FeederOptions extends Pick<RoomOptions, 'WebSocket' | 'tickMs'> {
  /** A keeper is chosen before any page, since it has no strokes to draw. */
  isKeeper?: boolean;
}

/**
 * Takes an editor's turn at feeding the watch room. Of the editors who can, the one who has been there longest does it
 * for all, peers of older releases included. It uses a socket of its own, so watchers are never in the editors' way.
 */
export class Feeder {
  private readonly keys: EditorKeys;
  private readonly candidacy: Presence['feeder'];
  private broadcast: Broadcast | undefined;
  private isAble = false;
  private waitTicks = SETTLING_TICKS;
  private restTicks = 0;
  private readonly stops: (() => void)[];

  constructor(
    private readonly room: Room,
    private readonly doc: WorldDoc,
    private readonly options: FeederOptions = {},
  ) {
    this.keys = new EditorKeys(room.link);
    this.candidacy = { room: this.keys.link.worldId.slice(0, 8), since: options.isKeeper ? 0 : Date.now() };
    const timer = setInterval(() => this.tick(), options.tickMs ?? 1000);
    const changed = (id: string) => this.broadcast?.personChanged(id);
    this.stops = [
      () => clearInterval(timer),
      room.closed.on(() => this.close()),
      room.ownPresenceChanged.on(() => changed(room.id)),
      room.presenceChanged.on(({ peer }) => changed(peer.id)),
      room.joined.on(({ id }) => changed(id)),
      room.left.on(({ id }) => {
        changed(id);
        this.takeTurn();
      }),
    ];
  }

  get isFeeding(): boolean {
    return this.broadcast !== undefined;
  }

  /** It closes with its room too. */
  close(): void {
    for (const stop of this.stops) stop();
    this.endBroadcast();
  }

  private tick(): void {
    const { room, doc } = this;
    this.waitTicks--;
    this.restTicks--;
    this.broadcast?.tick();
    const isCurrent = doc.creation !== undefined && (this.isAble || room.editsToCome === 0);
    this.setAble(this.waitTicks <= 0 && isCurrent && room.status.server === 'online');
    this.takeTurn();
  }

  private setAble(isAble: boolean): void {
    if (isAble !== this.isAble) this.room.setPresence({ feeder: isAble ? this.candidacy : undefined });
    this.isAble = isAble;
  }

  private takeTurn(): void {
    const { room, candidacy } = this;
    const isOutranked = room.peers.some(
      ({ id, answering, presence: { feeder } }) =>
        answering &&
        feeder?.room === candidacy.room &&
        (feeder.since === candidacy.since ? id < room.id : feeder.since < candidacy.since),
    );
    const url = this.isAble && !isOutranked && this.restTicks <= 0 ? room.signaling : undefined;
    if (url === this.broadcast?.bus.url) return;
    this.endBroadcast();
    if (url === undefined) return;
    const bus = new ServerBus(url, this.keys.room.topic, FEEDERS, this.options.WebSocket ?? WebSocket);
    this.broadcast = new Broadcast(this.doc, this.keys, bus, () => this.people());
    this.broadcast.dropped.on(() => room.countDropped());
    this.broadcast.flooded.on(() => {
      // It stays a candidate, or the flood would only move on to the next editor.
      this.endBroadcast();
      this.restTicks = REST_TICKS;
    });
  }

  private endBroadcast(): void {
    this.broadcast?.close();
    this.broadcast = undefined;
  }

  private people(): People {
    const { room, doc } = this;
    const everyone = [{ id: room.id, presence: room.ownPresence }, ...room.peers];
    return Object.fromEntries(everyone.map(({ id, presence }) => [id, watchablePresence(presence, doc.log)]));
  }
}
