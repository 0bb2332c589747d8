import { Signal } from '../../base/signal.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import type { MailboxStatus } from '../status.js';
import type { StateVector } from '../sync/updates.js';
import { MailboxSync, type MailboxAccess, type MailboxHost } from './mailbox-sync.js';

const NOTHING: StateVector = new Map();

/** A room's use of its server's mailbox, where there is one. It costs nothing where there is none. */
export class MailboxSlot {
  readonly changed = new Signal();
  private open: { url: string; sync: MailboxSync } | undefined;
  private isClosed = false;

  constructor(
    private readonly world: WorldDoc,
    private readonly access: () => MailboxAccess,
    private readonly host: MailboxHost,
  ) {}

  get status(): MailboxStatus | undefined {
    return this.open?.sync.status;
  }

  /** The edits that the mailbox was last known to hold. Keep it for the next opening's `recall`. */
  get vector(): StateVector {
    return this.open?.sync.vector ?? NOTHING;
  }

  /** Whether `close` would send all that the mailbox lacks. It does not wait for an answer. */
  get canFinishOnClosing(): boolean {
    return this.open?.sync.canFinishOnClosing ?? false;
  }

  /** With this the status is true before the server answers, and a box that was lost meanwhile is noticed. */
  recall(vector: StateVector): void {
    const server = this.host.server();
    if (server && (!server.isOpen || server.mailbox)) this.syncWith(server.url)?.recall(vector);
  }

  /** Call this whenever the server, or its connection, may have changed. */
  follow(): void {
    const server = this.host.server();
    const hasNone = server?.isOpen && !server.mailbox;
    if (hasNone || server?.url !== this.open?.url) this.end();
    (server?.mailbox ? this.syncWith(server.url) : this.open?.sync)?.use(server);
  }

  tick(): void {
    this.open?.sync.tick();
  }

  /** Collects and leaves now, and settles when that is done or has failed. */
  async flush(): Promise<void> {
    await this.open?.sync.flush();
  }

  close(): void {
    this.isClosed = true;
    this.end();
  }

  private syncWith(url: string): MailboxSync | undefined {
    if (!this.open && !this.isClosed) {
      this.open = { url, sync: new MailboxSync(this.world, this.access(), this.host) };
      this.open.sync.changed.on(() => this.changed.emit());
    }
    return this.open?.sync;
  }

  private end(): void {
    const { open } = this;
    this.open = undefined;
    open?.sync.close();
  }
}
