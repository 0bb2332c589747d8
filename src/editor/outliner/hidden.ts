import { Signal } from '../../base/signal.js';

/** What this device leaves out of its own view. Teammates and exports know nothing of it. */
export class Hidden {
  readonly changed = new Signal();
  /** Each is a kind, a colon and an id: `zone:gate`. A new set at each change. */
  keys: ReadonlySet<string> = new Set();

  /** With the things that are left out only because a floating area shows them elsewhere. */
  all = this.keys;
  private carried = this.keys;

  has(kind: string, id: string): boolean {
    return this.all.size > 0 && this.all.has(`${kind}:${id}`);
  }

  setCarried(keys: ReadonlySet<string>): void {
    if (keys.size + this.carried.size === 0) return;
    this.carried = keys;
    this.announce();
  }

  set(keys: ReadonlySet<string>): void {
    if (keys.size === this.keys.size && [...keys].every((key) => this.keys.has(key))) return;
    this.keys = keys;
    this.announce();
  }

  private announce(): void {
    this.all = new Set([...this.keys, ...this.carried]);
    this.changed.emit();
  }
}
