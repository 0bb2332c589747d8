import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError, messageOf } from '../base/input-error.js';
import type { IceSettings } from '../signaling/ice.js';
import { MAILBOX_LIMITS, mailboxLimitsOf } from '../signaling/mailbox/mailbox.js';
import { isIceUrl } from '../signaling/protocol.js';
import type { ServerOptions } from '../signaling/server.js';
import { port, somePath } from './values.js';

/** An unusual one: the offline app keeps answering at its address, and would hide another program there. */
export const DEFAULT_PORT = 4129;

export interface ServeFlags {
  port?: number;
  host: string;
  publicUrl?: string;
  public?: boolean;
  cert?: string;
  key?: string;
  stun?: string[];
  turn?: string[];
  turnSecret?: string;
  turnUser?: string;
  turnPassword?: string;
  redis?: string;
  mailbox?: string;
  mailboxRoom?: string;
  mailboxTotal?: string;
  mailboxDays?: string;
}

function parsePublicUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username) {
    throw new InvalidArgumentError('Give an address such as https://jam.example.org/terrain/.');
  }
  return url.href.endsWith('/') ? url.href : `${url.href}/`;
}

function collectIceUrls(kind: 'stun' | 'turn') {
  return (url: string, earlier: string[] = []) => {
    if (isIceUrl(url, kind)) return [...earlier, url];
    throw new InvalidArgumentError(`Give an address such as ${kind}:${kind}.example.org:3478.`);
  };
}

export function declareFlags(command: Command): Command {
  const secret = (flags: string, description: string, variable: string) =>
    new Option(flags, description).env(variable);
  const { roomBytes, totalBytes, days } = MAILBOX_LIMITS;
  return command
    .option('--port <N>', `port to listen on (default: ${DEFAULT_PORT}, or the next free one)`, port)
    .option('--host <H>', 'address to listen on', '0.0.0.0')
    .option('--public-url <URL>', 'the address that a proxy or tunnel gives this server', parsePublicUrl)
    .addOption(new Option('--public', 'share through a cloudflared quick tunnel').conflicts('publicUrl'))
    .option('--cert <FILE>', 'certificate chain for https, in PEM')
    .option('--key <FILE>', "the certificate's private key, in PEM")
    .option('--stun <URL>', 'a STUN server; may be repeated', collectIceUrls('stun'))
    .option('--turn <URL>', 'a TURN server; may be repeated', collectIceUrls('turn'))
    .addOption(secret('--turn-secret <SECRET>', "coturn's static-auth-secret", 'TERRAJAM_TURN_SECRET'))
    .option('--turn-user <NAME>', 'a fixed TURN login, in place of --turn-secret')
    .addOption(secret('--turn-password <PASSWORD>', "that login's password", 'TERRAJAM_TURN_PASSWORD'))
    .addOption(secret('--redis <URL>', 'serve the same rooms as other instances', 'TERRAJAM_REDIS'))
    .option('--mailbox <DIR>', 'keep sealed work there for peers who are not online together', somePath)
    .option('--mailbox-room <MIB>', `the most that one room may keep (default: ${roomBytes / 2 ** 20})`)
    .option('--mailbox-total <MIB>', `the most for all rooms (default: ${totalBytes / 2 ** 20})`)
    .option('--mailbox-days <N>', `how long an unused room is kept (default: ${days})`);
}

function readTls({ cert, key }: ServeFlags): ServerOptions['tls'] {
  if (cert === undefined && key === undefined) return undefined;
  if (cert === undefined || key === undefined) throw new InputError('https needs both --cert and --key.');
  try {
    const tls = { cert: readFileSync(cert), key: readFileSync(key) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw new InputError(`Cannot use ${cert} and ${key} for https: ${messageOf(error)}`);
  }
}

function readIce({ stun, turn, turnSecret, turnUser, turnPassword }: ServeFlags): IceSettings {
  const iceServers = stun ? [{ urls: stun }] : [];
  if (!turn) {
    if (turnSecret ?? turnUser ?? turnPassword) throw new InputError('A TURN secret or login needs --turn.');
    return { iceServers };
  }
  if (turnSecret && !turnUser) return { iceServers, turn: { urls: turn, secret: turnSecret } };
  if (turnUser && turnPassword && !turnSecret) {
    return { iceServers: [...iceServers, { urls: turn, username: turnUser, credential: turnPassword }] };
  }
  throw new InputError('--turn needs either --turn-secret, or --turn-user with --turn-password.');
}

function readMailbox(flags: ServeFlags): ServerOptions['mailbox'] {
  const { mailbox: folder, mailboxRoom: roomMib, mailboxTotal: totalMib, mailboxDays: days } = flags;
  if (folder !== undefined) return { folder, limits: mailboxLimitsOf({ roomMib, totalMib, days }) };
  if (roomMib ?? totalMib ?? days) throw new InputError("A mailbox's limit needs --mailbox DIR.");
  return undefined;
}

/** Throws an InputError for flags that do not go together. */
export function serverOptionsOf(flags: ServeFlags): ServerOptions {
  if (flags.redis !== undefined && !/^rediss?:$/.test(URL.parse(flags.redis)?.protocol ?? '')) {
    throw new InputError('--redis takes an address such as redis://127.0.0.1:6379.');
  }
  return {
    host: flags.host.replace(/^\[(.*)\]$/, '$1'),
    port: flags.port ?? DEFAULT_PORT,
    tls: readTls(flags),
    redisUrl: flags.redis,
    mailbox: readMailbox(flags),
    ...readIce(flags),
  };
}
