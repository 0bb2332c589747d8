import { InputError } from '../../base/input-error.js';
import { Signal } from '../../base/signal.js';
import type { MessageOf } from '../net/wire.js';
import { MESSAGES, PRESENCE, type Messages, type Presence } from '../presence.js';
import { anyObject } from '../shape.js';
import type { Peer } from '../status.js';
import type { Session } from './session.js';

/**
 * The first change is sent at once. Later ones are batched for this long times the number of peers, which limits the
 * messages sent each second.
 */
const GATHER_MS_A_PEER = 1.5;
/** While a link has more than this queued, changes for it are held back and batched. */
const BUSY_BYTES = 256 * 1024;

type Field = keyof Presence;
export type PresenceChange = { [Name in Field]?: Presence[Name] | undefined };
export type Transient = {
  [Type in keyof Messages]: { peer: Peer; type: Type; value: Messages[Type] };
}[keyof Messages];

const isField = (name: string): name is Field => Object.hasOwn(PRESENCE, name);

interface Listener {
  readonly unsent: Set<Field>;
  /**
   * The revision at which each of the peer's fields last arrived. Messages on different routes may arrive out of order.
   */
  readonly revisions: Map<Field, number>;
}

/** Sends and receives presence, field by field as it changes, and transient messages. Peers forward neither. */
export class PresenceSync {
  readonly changed = new Signal<{ peer: Peer; fields: Field[] }>();
  readonly received = new Signal<Transient>();
  /**
   * Our own presence. A cleared field stays as undefined, so that a peer that missed the clearing still hears of it.
   */
  readonly own: PresenceChange = {};
  private readonly listeners = new Map<Session, Listener>();
  private revision = 0;
  private flushedAt = -Infinity;
  private isScheduled = false;

  add(session: Session): void {
    this.listeners.set(session, { unsent: new Set(), revisions: new Map() });
  }

  remove(session: Session): void {
    this.listeners.delete(session);
  }

  set(change: PresenceChange): void {
    const fields = (Object.keys(change) as Field[]).filter(
      (name) => change[name] !== undefined || this.own[name] !== undefined,
    );
    Object.assign(this.own, change);
    for (const { unsent } of this.listeners.values()) for (const name of fields) unsent.add(name);
    if (this.isScheduled || this.listeners.size === 0) return;
    this.isScheduled = true;
    const waitMs = this.flushedAt + GATHER_MS_A_PEER * this.listeners.size - performance.now();
    const flush = () => {
      this.isScheduled = false;
      this.flushedAt = performance.now();
      this.flush();
    };
    if (waitMs > 0) setTimeout(flush, waitMs);
    else queueMicrotask(flush);
  }

  flush(): void {
    for (const [session, { unsent }] of this.listeners) {
      if (unsent.size === 0 || session.wire.backlog > BUSY_BYTES) continue;
      this.sendFields(session, [...unsent]);
      unsent.clear();
    }
  }

  introduce(session: Session): void {
    this.sendFields(session, Object.keys(this.own) as Field[]);
  }

  broadcast<Type extends keyof Messages>(name: Type, value: Messages[Type]): void {
    for (const { wire } of this.listeners.keys()) wire.send({ type: 'transient', name, value });
  }

  /** Names that this release does not know are ignored. A bad field is left out, and then reported by throwing. */
  receivePresence(session: Session, { revision, fields }: MessageOf<'presence'>): void {
    const revisions = this.listeners.get(session)?.revisions;
    const accepted: Partial<Record<Field, unknown>> = {};
    const bad: string[] = [];
    for (const [name, value] of Object.entries(anyObject(fields))) {
      if (!revisions || !isField(name) || revision <= (revisions.get(name) ?? 0)) continue;
      try {
        accepted[name] = value === null ? undefined : PRESENCE[name](value);
        revisions.set(name, revision);
      } catch {
        bad.push(name);
      }
    }
    session.presence = { ...session.presence, ...(accepted as Partial<Presence>) };
    const names = Object.keys(accepted) as Field[];
    if (session.isGreeted && names.length > 0) this.changed.emit({ peer: session, fields: names });
    if (bad.length > 0) throw new InputError(`A peer's ${bad.join(' and ')} is malformed.`);
  }

  receiveTransient(peer: Session, { name, value }: MessageOf<'transient'>): void {
    if (!peer.isGreeted || typeof name !== 'string' || !Object.hasOwn(MESSAGES, name)) return;
    const type = name as keyof Messages;
    this.received.emit({ peer, type, value: MESSAGES[type](value) });
  }

  private sendFields({ wire }: Session, names: Field[]): void {
    const fields = Object.fromEntries(names.map((name) => [name, this.own[name] ?? null]));
    wire.send({ type: 'presence', revision: ++this.revision, fields });
  }
}
