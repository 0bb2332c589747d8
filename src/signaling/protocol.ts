/**
 * What a page and the server say to each other. Text messages are y-webrtc's JSON plus `hello`, `welcome` and
 * `error`; binary messages are relay frames, or the mailbox's. This file runs in the browser too.
 */
import { concatBytes } from '@noble/hashes/utils.js';
import { bytes as bytesCodec, decode, encode, listCodec } from '../base/codec.js';

export const PROTOCOL_VERSION = 1;

const KIB = 1024;
const MIB = 1024 * KIB;

export const SIGNALING_LIMITS = {
  messageBytes: 256 * KIB,
  topicLength: 200,
  peerIdLength: 64,
  topicsPerSocket: 32,
  /** Sockets on one topic. */
  roomSize: 64,
  /** Past either rate the server stops reading the socket for a moment; it drops nothing. */
  messagesPerSecond: 4000,
  bytesPerSecond: 16 * MIB,
  /** A socket with this much unread is disconnected. */
  backlogBytes: 16 * MIB,
  sockets: 10_000,
};
export type SignalingLimits = typeof SIGNALING_LIMITS;

export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}

/** What a server with a mailbox tells each connection. */
export interface MailboxTerms {
  /** Random, and new for each connection. Its writes are signed over this. */
  challenge: string;
  roomBytes: number;
  /** How long a box is kept that nobody opens. */
  days: number;
}

export type ErrorCode = 'malformed' | 'too-many-topics' | 'room-full';

export type ClientMessage =
  | { type: 'subscribe' | 'unsubscribe'; topics: string[] }
  | { type: 'publish'; topic: string; data: unknown }
  | { type: 'ping' | 'hello' };

export type ServerMessage =
  | { type: 'publish'; topic: string; data: unknown; clients: number }
  | { type: 'pong' }
  | { type: 'welcome'; version: number; iceServers: IceServer[]; mailbox?: MailboxTerms; metered?: true }
  | { type: 'error'; code: ErrorCode; message: string; topic?: string };

/** Who can open an address. */
export type Reach = 'device' | 'network' | 'internet';

export interface Address {
  url: string;
  reach: Reach;
}

const THIS_DEVICE = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2}$/;
const PRIVATE_NAME = /^\[(f[cd]|fe80)|^[^.:]+$|\.(local|lan|internal|home\.arpa)$/;

/** Judges by the host's name alone: a firewall may narrow it. */
export function reachOf(url: string): Reach {
  const { hostname } = new URL(url);
  if (THIS_DEVICE.test(hostname)) return 'device';
  return PRIVATE_IPV4.test(hostname) || PRIVATE_NAME.test(hostname) ? 'network' : 'internet';
}

/** The app's `host.json`: live under `terrajam serve`, a plain file on a static host. */
export interface HostInfo {
  version: number;
  /** The signaling server, absolute or relative to the app. */
  signaling: string | null;
  /** Where others find the app, widest reach first. */
  addresses: Address[];
}

/** A message that breaks the protocol. */
export class ProtocolError extends Error {
  override readonly name = 'ProtocolError';
}

const PRINTABLE_ASCII = /^[\x20-\x7e]+$/;

function checkName(what: string, name: unknown, maxLength: number): string {
  if (typeof name === 'string' && name.length <= maxLength && PRINTABLE_ASCII.test(name)) return name;
  throw new ProtocolError(`A ${what} must be 1 to ${maxLength} printable ASCII characters.`);
}

const checkTopic = (topic: unknown) => checkName('topic', topic, SIGNALING_LIMITS.topicLength);
const checkPeerId = (id: unknown) => checkName('peer id', id, SIGNALING_LIMITS.peerIdLength);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** `JSON.stringify` recurses, so whatever is passed on must be shallow. */
const MAX_DATA_DEPTH = 16;

function isShallow(value: unknown, depthLeft = MAX_DATA_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depthLeft > 0 && Object.values(value).every((inner) => isShallow(inner, depthLeft - 1));
}

/** Throws a ProtocolError for anything but a well-formed message. */
export function decodeClientMessage(text: string): ClientMessage {
  const message = parseRecord(text);
  if (!message) throw new ProtocolError('A text message must be a JSON object.');
  const { type, topics, topic, data } = message;
  switch (type) {
    case 'subscribe':
    case 'unsubscribe':
      if (!Array.isArray(topics) || topics.length > SIGNALING_LIMITS.topicsPerSocket) {
        throw new ProtocolError(
          `"topics" must be a list of at most ${SIGNALING_LIMITS.topicsPerSocket} topics.`,
        );
      }
      return { type, topics: topics.map(checkTopic) };
    case 'publish':
      if (!isShallow(data)) throw new ProtocolError(`"data" may nest at most ${MAX_DATA_DEPTH} deep.`);
      return { type, topic: checkTopic(topic), data };
    case 'ping':
    case 'hello':
      return { type };
    default:
      throw new ProtocolError('"type" must be subscribe, unsubscribe, publish, ping or hello.');
  }
}

const isOptionalText = (value: unknown) => value === undefined || typeof value === 'string';

/** A browser refuses to make any connection when one ICE server is malformed. */
function isIceServer(value: unknown): value is IceServer {
  if (!isRecord(value) || !Array.isArray(value.urls) || value.urls.length === 0) return false;
  const hasLogin = typeof value.username === 'string' && typeof value.credential === 'string';
  return (
    isOptionalText(value.username) &&
    isOptionalText(value.credential) &&
    value.urls.every((url) => isIceUrl(url, 'stun') || (hasLogin && isIceUrl(url, 'turn')))
  );
}

const HOST_AND_PORT = String.raw`([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?`;
const ICE_URLS = {
  stun: new RegExp(`^stuns?:${HOST_AND_PORT}$`, 'i'),
  turn: new RegExp(String.raw`^turns?:${HOST_AND_PORT}(\?transport=(udp|tcp))?$`, 'i'),
};

export const isIceUrl = (url: unknown, kind: 'stun' | 'turn'): boolean =>
  typeof url === 'string' && ICE_URLS[kind].test(url);

const isMailboxTerms = (value: unknown): value is MailboxTerms =>
  isRecord(value) &&
  typeof value.challenge === 'string' &&
  /^[\da-f]{32}$/.test(value.challenge) &&
  typeof value.roomBytes === 'number' &&
  typeof value.days === 'number';

/** Gives undefined for a malformed message, and for one of a later version's types. */
export function decodeServerMessage(text: string): ServerMessage | undefined {
  const { type, topic, data, clients, version, iceServers, code, message, mailbox, metered } =
    parseRecord(text) ?? {};
  if (type === 'pong') return { type };
  if (type === 'publish' && typeof topic === 'string') {
    return { type, topic, data, clients: typeof clients === 'number' ? clients : 0 };
  }
  if (type === 'welcome' && typeof version === 'number' && Array.isArray(iceServers)) {
    return {
      type,
      version,
      iceServers: iceServers.filter(isIceServer),
      ...(isMailboxTerms(mailbox) && { mailbox }),
      ...(metered === true && { metered }),
    };
  }
  if (type === 'error' && typeof code === 'string' && typeof message === 'string') {
    return { type, code: code as ErrorCode, message, ...(typeof topic === 'string' && { topic }) };
  }
  return undefined;
}

/** Bytes for one peer of a room. The server does not check `from`: the payload's seal must cover it. */
export interface RelayFrame {
  topic: string;
  to: string;
  from: string;
  payload: Uint8Array;
}

/** The topic that a peer subscribes to in order to receive relay frames. */
export const inboxOf = (topic: string, peerId: string): string => `${topic}/${peerId}`;

/** The inbox that all feeders of a watch room share, so that a watcher can ask without knowing who is there. */
export const FEEDERS = 'feeders';

export const RELAY_KIND = 1;

/** One byte 1; topic, receiver and sender, each a length byte and ASCII; the payload. */
export function encodeRelay({ topic, to, from, payload }: RelayFrame): Uint8Array<ArrayBuffer> {
  const names = [checkTopic(topic), checkPeerId(to), checkPeerId(from)];
  const bytes = new Uint8Array(names.reduce((sum, name) => sum + 1 + name.length, 1 + payload.length));
  let at = 0;
  bytes[at++] = RELAY_KIND;
  for (const name of names) {
    bytes[at++] = name.length;
    for (let i = 0; i < name.length; i++) bytes[at++] = name.charCodeAt(i);
  }
  bytes.set(payload, at);
  return bytes;
}

/** The payload is a view of `bytes`. Throws a ProtocolError for a malformed frame. */
export function decodeRelay(bytes: Uint8Array): RelayFrame {
  if (bytes[0] !== RELAY_KIND) throw new ProtocolError('A binary message must be a relay frame.');
  let at = 1;
  const readName = () => {
    const start = at + 1;
    at = start + (bytes[at] ?? 0);
    if (at > bytes.length) throw new ProtocolError('The relay frame is cut off.');
    return String.fromCharCode(...bytes.subarray(start, at));
  };
  const [topic, to, from] = [checkTopic(readName()), checkPeerId(readName()), checkPeerId(readName())];
  return { topic, to, from, payload: bytes.subarray(at) };
}

const BATCH_KIND = 3;
const frameList = listCodec(bytesCodec);

/** Several relay frames in one message, for a server that counts messages. */
export const encodeBatch = (frames: readonly Uint8Array[]): Uint8Array<ArrayBuffer> =>
  concatBytes(Uint8Array.of(BATCH_KIND), encode(frameList, frames));

/** The frames of a batch, or else the message itself. Throws a ProtocolError for a malformed batch. */
export function unbatch(message: Uint8Array): readonly Uint8Array[] {
  try {
    return message[0] === BATCH_KIND ? decode(frameList, message.subarray(1)) : [message];
  } catch {
    throw new ProtocolError('The batch of relay frames is cut off.');
  }
}
