import type { Presence } from './presence.js';

/** Someone else in the room. The object stays the same while they are connected, and its values are live. */
export interface Peer {
  readonly id: string;
  readonly link: 'direct' | 'relayed';
  /** Another tab of this browser. */
  readonly sameDevice: boolean;
  readonly roundTripMs: number | undefined;
  /** False after a few seconds of silence. After a few more the peer has left. */
  readonly answering: boolean;
  /** Both of us have said that we hold the same edits, and all their assets. */
  readonly upToDate: boolean;
  readonly presence: Readonly<Partial<Presence>>;
}

export interface Transfer {
  kind: 'edits' | 'asset' | 'heights';
  /** An asset's hash. */
  name?: string;
  direction: 'down' | 'up';
  peer: Peer;
  bytes: number;
  /** Undefined until the holder has answered. */
  total: number | undefined;
}

export interface MailboxStatus {
  /**
   * `current` means that the box has all that this peer holds. Before that the newest edits are `waiting` for a few
   * seconds, and then `leaving`. While it is `failing` the server answers, and its mailbox does not.
   */
  state:
    | 'offline'
    | 'checking'
    | 'collecting'
    | 'waiting'
    | 'leaving'
    | 'current'
    | 'room-full'
    | 'server-full'
    | 'failing';
  /** Of the download, while it is `collecting`. */
  progress: { bytes: number; total: number } | undefined;
  /** How much of its quota the room uses. These three are 0 until the box has been read. */
  bytes: number;
  roomBytes: number;
  days: number;
  /** The box was found without edits that it once had. */
  wasLost: boolean;
}

export interface RoomStatus {
  server: 'none' | 'connecting' | 'online' | 'offline';
  /** Why the server cannot be used, where that is known. */
  serverProblem: string | undefined;
  /** A joiner is `searching`, and after a few seconds without a holder has found `nobody`. It keeps looking. */
  world: 'searching' | 'nobody' | 'downloading' | 'held';
  peers: readonly Peer[];
  /** Undefined where the server has none. */
  mailbox: MailboxStatus | undefined;
  /** This author's strokes and other edits that neither another device nor the mailbox is known to hold. */
  unsharedEdits: number;
  /** The same for their chat and comments. */
  unsharedMessages: number;
  missingAssets: number;
  /** Some edits wait for earlier ones that no connected peer has. */
  hasGap: boolean;
  /** Someone in the room runs a release whose protocol differs. */
  hasOtherVersion: boolean;
  transfers: readonly Transfer[];
  /** Malformed, oversized, repeated or wrongly sealed frames and parcels, and assets with the wrong hash. */
  droppedFrames: number;
}
