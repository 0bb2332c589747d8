/** Past this many single changes, copying the whole list again is quicker. */
const MAX_PATCHES = 256;

/** Which of a batch's objects one draw call shows. It records what changed, so that only that is uploaded. */
export class Chosen {
  /** The objects' indices in their batch. A place in this list is a slot. */
  indices: number[] = [];
  /** The slots that changed since the list was last made anew, oldest first. Each list has an array of its own. */
  patched: number[] = [];
  /** Only true of an index where `indices` agrees. */
  private slots = new Int32Array(0);

  static of(indices: readonly number[]): Chosen {
    return Object.assign(new Chosen(), { indices });
  }

  /** Empties the list. It then takes indices below `capacity`. */
  restart(capacity: number): void {
    [this.indices, this.patched] = [[], []];
    if (this.slots.length < capacity) this.slots = new Int32Array(capacity);
  }

  add(index: number): void {
    this.slots[index] = this.indices.push(index) - 1;
  }

  /** The last object takes its slot. */
  remove(index: number): void {
    const slot = this.slots[index];
    if (this.indices[slot] !== index) return;
    const last = this.indices.pop()!;
    if (last === index) return;
    this.indices[slot] = last;
    this.slots[last] = slot;
    this.patch(slot);
  }

  patch(slot: number): void {
    if (this.patched.push(slot) > MAX_PATCHES) this.patched = [];
  }
}
