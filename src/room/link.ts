import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import { InputError } from '../base/input-error.js';

/** What a link's fragment holds. Browsers never send a fragment to a server. */
export interface RoomLink {
  worldId: string;
  /** 128 random bits in hexadecimal. Whoever has them can read and edit the world. */
  secret: string;
  /** The signaling server, where it is not the one that serves the page. */
  signaling?: string;
  /** Any other parameters, such as a viewpoint. */
  extras?: Record<string, string>;
}

/** A link that can only watch. Nothing in it leads back to the edit link, or to the world's own id. */
export interface WatchLink extends Pick<RoomLink, 'signaling' | 'extras'> {
  /** The id of the watched copy. It is a hash of the next two, so it also reveals a mistyped link. */
  worldId: string;
  /** 128 bits in hexadecimal, which name and seal the watch room. */
  watchSecret: string;
  /** The Ed25519 key, in hexadecimal, with which a watcher checks that something came from an editor. */
  publicKey: string;
}

export type AnyLink = RoomLink | WatchLink;

export const isWatchLink = (link: AnyLink): link is WatchLink => 'watchSecret' in link;

const ID_DIGITS = 32;
const SECRET_DIGITS = 32;
const CHECK_DIGITS = 4;
const PUBLIC_KEY_DIGITS = 64;
const OWN_PARAMETERS = ['world', 'key', 'watch', 'signal'];
const ADVICE = 'Copy the whole link again.';

export const randomSecret = (): string => bytesToHex(randomBytes(SECRET_DIGITS / 2));

export const newLink = (worldId: string): RoomLink => ({ worldId, secret: randomSecret() });

/** Without these digits a mistyped link would open an empty room and wait there for ever. */
const checkDigits = (worldId: string, secret: string) =>
  bytesToHex(sha256(hexToBytes(worldId + secret))).slice(0, CHECK_DIGITS);

export const watchedWorldId = (watchSecret: string, publicKey: string): string =>
  bytesToHex(sha256(hexToBytes(watchSecret + publicKey))).slice(0, ID_DIGITS);

function parametersOf(link: string): URLSearchParams {
  // Mail and chat programs wrap long lines, escape ampersands and take in the punctuation around a link.
  const tidy = link.replace(/\s+/g, '').replaceAll('&amp;', '&');
  const fragment = tidy.slice(tidy.indexOf('#') + 1).replace(/[.,;!?)>"']+$/, '');
  const unescaped = fragment.includes('=') ? fragment : fragment.replace(/%3D/gi, '=').replaceAll('%26', '&');
  return new URLSearchParams(unescaped.replace(/(?<=^|&)(world|key|watch)=/gi, (name) => name.toLowerCase()));
}

/** Whether the text is meant as a link to a room, mangled or not. */
export function isRoomLink(link: string): boolean {
  const parameters = parametersOf(link);
  return ['world', 'key', 'watch'].some((name) => parameters.has(name));
}

/** The id of the world that an edit link names. It checks nothing, and never throws. */
export function editedWorldOf(link: string): string | undefined {
  const parameters = parametersOf(link);
  return parameters.has('key') ? parameters.get('world')?.toLowerCase() : undefined;
}

function readDigits(parameters: URLSearchParams, name: string, digits: number): string {
  const value = parameters.get(name)?.toLowerCase();
  if (!value) throw new InputError(`The link has no "${name}=" after its "#". ${ADVICE}`);
  const stray = /[^\da-f]/.exec(value);
  if (stray) {
    throw new InputError(
      `The link's "${name}" has ${JSON.stringify(stray[0])} as character ${stray.index + 1}, ` +
        `where only 0-9 and a-f belong. ${ADVICE}`,
    );
  }
  if (value.length !== digits) {
    const fault = value.length < digits ? 'is cut off' : 'is too long';
    throw new InputError(
      `The link's "${name}" ${fault}: it has ${value.length} characters, not ${digits}. ${ADVICE}`,
    );
  }
  return value;
}

const mistyped = (name: string) =>
  new InputError(`The link's "${name}" does not fit its "world": one of them is mistyped. ${ADVICE}`);

function readEditKey(parameters: URLSearchParams, worldId: string): RoomLink {
  const key = readDigits(parameters, 'key', SECRET_DIGITS + CHECK_DIGITS);
  const secret = key.slice(0, SECRET_DIGITS);
  if (key.slice(SECRET_DIGITS) !== checkDigits(worldId, secret)) throw mistyped('key');
  return { worldId, secret };
}

function readWatchKeys(parameters: URLSearchParams, worldId: string): WatchLink {
  const keys = readDigits(parameters, 'watch', SECRET_DIGITS + PUBLIC_KEY_DIGITS);
  const [watchSecret, publicKey] = [keys.slice(0, SECRET_DIGITS), keys.slice(SECRET_DIGITS)];
  if (worldId !== watchedWorldId(watchSecret, publicKey)) throw mistyped('watch');
  return { worldId, watchSecret, publicKey };
}

/** Reads a whole address or only its fragment. Throws an InputError that names what is wrong. */
export function parseAnyLink(link: string): AnyLink {
  const parameters = parametersOf(link);
  const readKeys = parameters.has('watch') && !parameters.has('key') ? readWatchKeys : readEditKey;
  const keys = readKeys(parameters, readDigits(parameters, 'world', ID_DIGITS));
  const signal = parameters.get('signal');
  const extras = [...parameters].filter(([name]) => !OWN_PARAMETERS.includes(name));
  return {
    ...keys,
    ...(signal && { signaling: parseSignalingAddress(signal) }),
    ...(extras.length > 0 && { extras: Object.fromEntries(extras) }),
  };
}

/** The same, where only an edit link will do. */
export function parseLink(link: string): RoomLink {
  const parsed = parseAnyLink(link);
  if (isWatchLink(parsed)) throw new InputError('This link can only watch. Ask for the edit link.');
  return parsed;
}

/** Leaves readable the signs that are safe inside a fragment, and escapes those that a sentence may end in. */
const escape = (text: string) =>
  encodeURIComponent(text)
    .replace(/%(3A|2F|2C)/g, decodeURIComponent)
    .replace(/[.,!)']$/, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** The page's address, without its query, with the link as its fragment. */
export function formatLink(pageUrl: string, link: AnyLink): string {
  const { worldId, signaling, extras } = link;
  const parameters = [
    ['world', worldId],
    isWatchLink(link)
      ? ['watch', link.watchSecret + link.publicKey]
      : ['key', link.secret + checkDigits(worldId, link.secret)],
    ...(signaling ? [['signal', signaling]] : []),
    ...Object.entries(extras ?? {}).filter(([name]) => !OWN_PARAMETERS.includes(name)),
  ];
  return `${pageUrl.replace(/[?#].*/s, '')}#${parameters.map((pair) => pair.map(escape).join('=')).join('&')}`;
}

/** Turns what a person typed (`host:port`, or an http, https, ws or wss address) into a WebSocket address. */
export function parseSignalingAddress(text: string): string {
  const typed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(typed);
  // A bare name is taken to be on the internet; a port or an IP address means a machine on the same network.
  const isLocal = /^(localhost|[\d.]+|\[.*\]|[^/]*:\d+)(\/|$)/i.test(typed) && !/:443(\/|$)/.test(typed);
  const address = hasScheme ? typed.replace(/^http/i, 'ws') : `${isLocal ? 'ws' : 'wss'}://${typed}`;
  const url = URL.canParse(address) && !/\s/.test(address) ? new URL(address) : undefined;
  if (!url || !['ws:', 'wss:'].includes(url.protocol) || url.username) {
    throw new InputError(
      `The signaling address ${JSON.stringify(typed.slice(0, 80))} should look like wss://example.org or 192.168.1.5:8080.`,
    );
  }
  url.hash = '';
  return url.href;
}

/** The link's signaling server, or else the one that serves the page. */
export const signalingUrl = (link: AnyLink, pageUrl: string): string =>
  link.signaling ?? parseSignalingAddress(new URL('signal', pageUrl).href);
