import type { Signal } from '../../base/signal.js';

/** A way to reach the whole room, or one peer, with sealed packets. It may lose them. */
export interface Bus {
  readonly isOpen: boolean;
  /** Bytes that wait to be sent. */
  readonly backlog: number;
  readonly opened: Signal;
  readonly received: Signal<Uint8Array>;
  /** For introductions, to one peer or to `EVERYONE`. */
  publish(to: string, packet: Uint8Array): void;
  /** For frames. */
  relay(to: string, packet: Uint8Array): void;
  close(): void;
}
