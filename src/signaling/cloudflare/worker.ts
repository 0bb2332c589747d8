/**
 * The server on Cloudflare. The app's files are static assets, which never reach this code. One Durable Object holds
 * every connection and the mailbox, because a page names its room only after it has connected.
 */
import { Hub, type Connection, type Member, type MemberState } from '../hub.js';
import { expiryIntervalMs, Mailbox, mailboxLimitsOf } from '../mailbox/mailbox.js';
import {
  isIceUrl,
  PROTOCOL_VERSION,
  reachOf,
  SIGNALING_LIMITS,
  type ClientMessage,
  type HostInfo,
  type ServerMessage,
} from '../protocol.js';
import {
  WebSocketPair,
  WebSocketRequestResponsePair,
  type Environment,
  type HibernatingSocket,
  type ObjectState,
} from './runtime.js';
import { SqlStore } from './sql-store.js';

const MESSAGE_TOO_BIG = 1009;
const NORMAL_CLOSURE = 1000;
const utf8 = new TextDecoder();

const isUpgrade = (request: Request) => request.headers.get('Upgrade')?.toLowerCase() === 'websocket';
const uncached = (body: object) => Response.json(body, { headers: { 'Cache-Control': 'no-store' } });

function mailboxOf({ storage }: ObjectState, environment: Environment): Mailbox | undefined {
  if (environment.MAILBOX !== 'on') return undefined;
  const { MAILBOX_ROOM_MIB: roomMib, MAILBOX_TOTAL_MIB: totalMib, MAILBOX_DAYS: days } = environment;
  const limits = mailboxLimitsOf({ roomMib, totalMib, days });
  return new Mailbox(new SqlStore(storage), { limits, log: console.error });
}

const connectionOver = (socket: HibernatingSocket): Connection => ({
  send(message, isBinary) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(isBinary ? (message as Uint8Array<ArrayBuffer>) : utf8.decode(message));
  },
  remember: (state) => socket.serializeAttachment(state),
});

/** The runtime drops this object from memory whenever it is idle, keeps its sockets open, and makes it anew. */
export class HubObject {
  private readonly hub: Hub;
  private readonly mailbox: Mailbox | undefined;
  private readonly members = new Map<HibernatingSocket, Member>();

  constructor(
    private readonly state: ObjectState,
    environment: Environment,
  ) {
    const urls = (environment.STUN ?? '').split(/\s+/).filter((url) => isIceUrl(url, 'stun'));
    const ice = { iceServers: urls.length > 0 ? [{ urls }] : [] };
    this.mailbox = mailboxOf(state, environment);
    this.hub = new Hub({ limits: SIGNALING_LIMITS, ice, mailbox: this.mailbox, isMetered: true });
    for (const socket of state.getWebSockets()) {
      this.admit(socket, (socket.deserializeAttachment() as MemberState | null) ?? undefined);
    }
    // The runtime answers pings by itself, without waking the object.
    const ping = JSON.stringify({ type: 'ping' } satisfies ClientMessage);
    const pong = JSON.stringify({ type: 'pong' } satisfies ServerMessage);
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair(ping, pong));
  }

  async fetch(request: Request): Promise<Response> {
    if (!isUpgrade(request)) return uncached({ ok: true, ...this.hub.stats() });
    if (this.members.size >= SIGNALING_LIMITS.sockets) return new Response('Too busy.\n', { status: 503 });
    const { 0: client, 1: socket } = new WebSocketPair();
    this.state.acceptWebSocket(socket);
    this.admit(socket);
    if ((await this.state.storage.getAlarm()) === null) await this.alarm();
    return new Response(null, { status: 101, webSocket: client } as ResponseInit);
  }

  async webSocketMessage(socket: HibernatingSocket, data: string | ArrayBuffer): Promise<void> {
    const member = this.members.get(socket);
    if (!member) return;
    const message = typeof data === 'string' ? data : new Uint8Array(data);
    if (message.length <= SIGNALING_LIMITS.messageBytes) return this.hub.receive(member, message);
    this.hub.countMalformed();
    this.dismiss(socket, MESSAGE_TOO_BIG);
  }

  webSocketClose(socket: HibernatingSocket): void {
    this.dismiss(socket, NORMAL_CLOSURE);
  }

  webSocketError(socket: HibernatingSocket): void {
    this.dismiss(socket, NORMAL_CLOSURE);
  }

  async alarm(): Promise<void> {
    if (!this.mailbox) return;
    await this.mailbox.expire();
    await this.state.storage.setAlarm(Date.now() + expiryIntervalMs(this.mailbox.limits));
  }

  private admit(socket: HibernatingSocket, earlier?: MemberState): void {
    this.members.set(socket, this.hub.admit(connectionOver(socket), earlier));
  }

  private dismiss(socket: HibernatingSocket, code: number): void {
    const member = this.members.get(socket);
    if (member) this.hub.dismiss(member);
    this.members.delete(socket);
    if (socket.readyState !== WebSocket.CLOSED) socket.close(code);
  }
}

export default {
  fetch(request: Request, { HUB }: Environment): Response | Promise<Response> {
    const { pathname, origin } = new URL(request.url);
    if (isUpgrade(request) || pathname === '/health') return HUB.get(HUB.idFromName('hub')).fetch(request);
    if (pathname !== '/host.json') return new Response('Not found.\n', { status: 404 });
    const addresses = [{ url: `${origin}/`, reach: reachOf(origin) }];
    return uncached({ version: PROTOCOL_VERSION, signaling: 'signal', addresses } satisfies HostInfo);
  },
};
