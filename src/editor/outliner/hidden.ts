import { Signal } from '../../base/signal.js';

/** What this device leaves out of its own view. Teammates and exports know nothing of it. */
export class Hidden {
  readonly changed = new Signal();
  /** Each is a kind, a colon and an id: `zone:gate`. A new set at each change. */
  keys: ReadonlySet<string> = new Set();

  has(kind: string, id: string): boolean {
    return this.keys.size > 0 && this.keys.has(`${kind}:${id}`);
  }

  set(keys: ReadonlySet<string>): void {
    if (keys.size === this.keys.size && [...keys].every((key) => this.keys.has(key))) return;
    this.keys = keys;
    this.changed.emit();
  }
}
