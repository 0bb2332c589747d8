import { Signal } from '../../base/signal.js';
import type { Bus } from './bus.js';
import { EVERYONE } from './wire.js';

/** Joins the tabs of one browser, with or without a network. */
export class TabBus implements Bus {
  readonly backlog = 0;
  readonly opened = new Signal();
  readonly received = new Signal<Uint8Array>();
  isOpen = true;
  private readonly channel: BroadcastChannel;

  constructor(topic: string, self: string) {
    this.channel = new BroadcastChannel(`terrajam ${topic}`);
    this.channel.onmessage = ({ data }: MessageEvent<{ to?: unknown; packet?: unknown } | null>) => {
      const isForUs = data?.to === self || data?.to === EVERYONE;
      if (isForUs && data.packet instanceof Uint8Array) this.received.emit(data.packet);
    };
  }

  publish(to: string, packet: Uint8Array): void {
    if (this.isOpen) this.channel.postMessage({ to, packet });
  }

  relay(to: string, packet: Uint8Array): void {
    this.publish(to, packet);
  }

  close(): void {
    this.isOpen = false;
    this.channel.close();
  }
}
