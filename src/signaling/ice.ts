import { hmac } from '@noble/hashes/hmac.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { IceServer } from './protocol.js';

export const TURN_CREDENTIAL_SECONDS = 24 * 60 * 60;

export interface IceSettings {
  /** Handed out as they are. */
  iceServers?: IceServer[];
  /** Servers that share `secret` as coturn's `static-auth-secret`. The secret never leaves this process. */
  turn?: { urls: string[]; secret: string };
}

/** The ICE servers for one page, with TURN credentials that expire. */
export function iceServersFor({ iceServers = [], turn }: IceSettings, nowMs: number): IceServer[] {
  if (!turn) return iceServers;
  const username = `${Math.floor(nowMs / 1000) + TURN_CREDENTIAL_SECONDS}:terrajam`;
  const credential = btoa(
    String.fromCharCode(...hmac(sha1, utf8ToBytes(turn.secret), utf8ToBytes(username))),
  );
  return [...iceServers, { urls: turn.urls, username, credential }];
}
