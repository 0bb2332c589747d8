import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { iceServersFor, type IceSettings } from './ice.js';
import type { Mailbox, Writer } from './mailbox/mailbox.js';
import { decodeRequest, encodeAnswer, MAIL_KIND, type MailRequest } from './mailbox/protocol.js';
import {
  decodeClientMessage,
  decodeRelay,
  FEEDERS,
  inboxOf,
  PROTOCOL_VERSION,
  ProtocolError,
  unbatch,
  type ClientMessage,
  type SignalingLimits,
  type ServerMessage,
} from './protocol.js';

/** One connection, as its host provides it. */
export interface Connection {
  /** `message` is UTF-8 unless it is binary. */
  send(message: Uint8Array, isBinary: boolean): void;
  /** For a host that may put the hub to sleep: keeps what `Hub.admit` needs in order to take the connection back. */
  remember?(state: MemberState): void;
}

export interface MemberState extends Writer {
  readonly topics: readonly string[];
}

export interface Member extends Writer {
  readonly connection: Connection;
  readonly topics: Set<string>;
  /** Its requests to the mailbox that have no answer yet. */
  waitingRequests: number;
}

/** Carries a topic's messages to the other instances of the server, and never back to the sender. */
export interface ServerRelay {
  subscribe(topic: string, listener: (message: Uint8Array) => void): void;
  unsubscribe(topic: string): void;
  publish(topic: string, message: Uint8Array): void;
}

export interface HubOptions {
  limits: SignalingLimits;
  ice: IceSettings;
  relay?: ServerRelay;
  mailbox?: Mailbox;
  /** Tells the pages that the host counts their messages. */
  isMetered?: boolean;
}

export interface HubStats {
  sockets: number;
  topics: number;
  /** Counts since the start. The last two are there only with a mailbox. */
  relayedBytes: number;
  malformedMessages: number;
  forgedWrites?: number;
  damagedParcels?: number;
}

const MAX_WAITING_REQUESTS = 16;
/** A watch room that is full of watchers still takes its feeder, and the next one while it takes over. */
const FEEDER_PLACES = 2;
const JSON_START = '{'.charCodeAt(0);

/** Where a box's changes are announced. No client can publish there, since their topics are printable. */
const topicOfBox = (box: string) => `\x01${box}`;

/** Passes messages between the connections that share a topic, on any host. It cannot read what it passes on. */
export class Hub {
  private readonly members = new Set<Member>();
  private readonly topics = new Map<string, Set<Member>>();
  private readonly counts = { relayedBytes: 0, malformedMessages: 0 };

  constructor(private readonly options: HubOptions) {
    if (!options.mailbox) return;
    options.mailbox.onChange = (change) => this.spread(topicOfBox(change.box), encodeAnswer(change));
  }

  stats(): HubStats {
    const { members, topics, counts, options } = this;
    return { sockets: members.size, topics: topics.size, ...counts, ...options.mailbox?.counts };
  }

  admit(connection: Connection, earlier?: MemberState): Member {
    const { challenge = bytesToHex(randomBytes(16)), lastWriteId = 0, topics = [] } = earlier ?? {};
    const member: Member = { connection, challenge, lastWriteId, topics: new Set(), waitingRequests: 0 };
    this.members.add(member);
    for (const topic of topics) this.follow(member, topic);
    if (!earlier) this.remember(member);
    return member;
  }

  dismiss(member: Member): void {
    for (const topic of member.topics) this.unsubscribe(member, topic);
    this.members.delete(member);
  }

  /** Counts a message that the host itself has refused. */
  countMalformed(): void {
    this.counts.malformedMessages++;
  }

  /** Takes a text or a binary message. It is handled at once, and the promise waits only for the mailbox's answer. */
  async receive(member: Member, message: string | Uint8Array): Promise<void> {
    try {
      if (typeof message === 'string') this.obey(member, decodeClientMessage(message));
      else if (message[0] === MAIL_KIND) await this.askMailbox(member, decodeRequest(message));
      else for (const frame of unbatch(message)) this.relay(frame);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.countMalformed();
      this.answer(member, { type: 'error', code: 'malformed', message: error.message });
    }
  }

  private obey(member: Member, message: ClientMessage): void {
    switch (message.type) {
      case 'subscribe':
        message.topics.forEach((topic) => this.subscribe(member, topic));
        return this.remember(member);
      case 'unsubscribe':
        message.topics.forEach((topic) => this.unsubscribe(member, topic));
        return this.remember(member);
      case 'publish':
        return this.publish(member, message.topic, message.data);
      case 'ping':
        return this.answer(member, { type: 'pong' });
      case 'hello':
        return this.welcome(member);
    }
  }

  private welcome(member: Member): void {
    const { ice, mailbox, isMetered } = this.options;
    const { challenge } = member;
    this.answer(member, {
      type: 'welcome',
      version: PROTOCOL_VERSION,
      iceServers: iceServersFor(ice, Date.now()),
      ...(mailbox && {
        mailbox: { challenge, roomBytes: mailbox.limits.roomBytes, days: mailbox.limits.days },
      }),
      ...(isMetered && { metered: true }),
    });
  }

  private async askMailbox(member: Member, request: MailRequest): Promise<void> {
    const { mailbox } = this.options;
    if (!mailbox) throw new ProtocolError('This server has no mailbox.');
    if (member.waitingRequests >= MAX_WAITING_REQUESTS) {
      return member.connection.send(
        encodeAnswer({ type: 'refused', id: request.id, reason: 'failed' }),
        true,
      );
    }
    // A box has no limit on its readers, or watchers could crowd the editors out.
    if (request.type === 'list') this.subscribe(member, topicOfBox(request.box), { mayCrowd: true });
    member.waitingRequests++;
    const answer = mailbox.answer(request, member);
    if (request.type !== 'get') this.remember(member);
    member.connection.send(encodeAnswer(await answer), true);
    member.waitingRequests--;
  }

  private remember({ connection, challenge, lastWriteId, topics }: Member): void {
    connection.remember?.({ challenge, lastWriteId, topics: [...topics] });
  }

  private subscribe(member: Member, topic: string, { mayCrowd = false } = {}): void {
    const { topicsPerSocket, roomSize } = this.options.limits;
    if (member.topics.has(topic)) return;
    if (member.topics.size >= topicsPerSocket) {
      const message = `One connection may follow at most ${topicsPerSocket} topics.`;
      return this.answer(member, { type: 'error', code: 'too-many-topics', message, topic });
    }
    if (!mayCrowd && this.isFullFor(member, topic)) {
      const message = `This room is full: the server allows ${roomSize} peers.`;
      return this.answer(member, { type: 'error', code: 'room-full', message, topic });
    }
    this.follow(member, topic);
  }

  private follow(member: Member, topic: string): void {
    if (!this.topics.has(topic)) {
      this.topics.set(topic, new Set());
      this.options.relay?.subscribe(topic, (message) => this.deliver(topic, message));
    }
    this.topics.get(topic)?.add(member);
    member.topics.add(topic);
  }

  private isFullFor(member: Member, topic: string): boolean {
    const spare = member.topics.has(inboxOf(topic, FEEDERS)) ? FEEDER_PLACES : 0;
    const places = this.options.limits.roomSize + spare;
    return !member.topics.has(topic) && (this.topics.get(topic)?.size ?? 0) >= places;
  }

  private unsubscribe(member: Member, topic: string): void {
    member.topics.delete(topic);
    const subscribers = this.topics.get(topic);
    if (!subscribers?.delete(member) || subscribers.size > 0) return;
    this.topics.delete(topic);
    this.options.relay?.unsubscribe(topic);
  }

  private publish(member: Member, topic: string, data: unknown): void {
    if (this.isFullFor(member, topic)) return;
    const clients = this.topics.get(topic)?.size ?? 0;
    const message: ServerMessage = { type: 'publish', topic, data, clients };
    this.spread(topic, utf8ToBytes(JSON.stringify(message)));
  }

  private relay(frame: Uint8Array): void {
    const { topic, to } = decodeRelay(frame);
    this.counts.relayedBytes += frame.length;
    this.spread(inboxOf(topic, to), frame);
  }

  private spread(topic: string, message: Uint8Array): void {
    this.deliver(topic, message);
    this.options.relay?.publish(topic, message);
  }

  private deliver(topic: string, message: Uint8Array): void {
    for (const { connection } of this.topics.get(topic) ?? [])
      connection.send(message, message[0] !== JSON_START);
  }

  private answer({ connection }: Member, message: ServerMessage): void {
    connection.send(utf8ToBytes(JSON.stringify(message)), false);
  }
}
