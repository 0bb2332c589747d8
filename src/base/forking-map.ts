/** A map with text keys whose copies share their memory, so that copying, changing and comparing cost what differs. */

const BRANCH_BITS = 6;
const BRANCHES = 1 << BRANCH_BITS;

type Leaf<V> = Map<string, V>;
type Branch<V> = (Leaf<V> | undefined)[];

/** The branch and the leaf of a key, by its FNV-1a hash. */
function placeOf(key: string): [branch: number, leaf: number] {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return [hash >>> (32 - BRANCH_BITS), (hash ^ (hash >>> 12)) & (BRANCHES - 1)];
}

export class ForkingMap<V> {
  /** The branches and leaves that no other map has, which can be changed in place. */
  private owned?: Set<object>;

  constructor(private readonly branches: (Branch<V> | undefined)[] = []) {}

  /** A copy. Changing either leaves the other as it is. */
  fork(): ForkingMap<V> {
    this.owned = undefined;
    return new ForkingMap([...this.branches]);
  }

  get(key: string): V | undefined {
    const [branch, leaf] = placeOf(key);
    return this.branches[branch]?.[leaf]?.get(key);
  }

  /** With no value, removes the key. */
  set(key: string, value: V | undefined): void {
    const [branchIndex, leafIndex] = placeOf(key);
    const owned = (this.owned ??= new Set());
    let branch = this.branches[branchIndex];
    if (!branch || !owned.has(branch)) owned.add((branch = this.branches[branchIndex] = [...(branch ?? [])]));
    let leaf = branch[leafIndex];
    if (!leaf || !owned.has(leaf)) owned.add((leaf = branch[leafIndex] = new Map(leaf)));
    if (value === undefined) leaf.delete(key);
    else leaf.set(key, value);
  }

  /** In no particular order. */
  *values(): Generator<V> {
    for (const branch of this.branches) for (const leaf of branch ?? []) if (leaf) yield* leaf.values();
  }

  /** Calls `visit` for each key whose value here is not the very one that it has in `before`. */
  compare(before: ForkingMap<V>, visit: (was: V | undefined, now: V | undefined) => void): void {
    for (let outer = 0; outer < BRANCHES; outer++) {
      const [oldBranch, branch] = [before.branches[outer], this.branches[outer]];
      for (let inner = 0; inner < BRANCHES && oldBranch !== branch; inner++) {
        const [oldLeaf, leaf] = [oldBranch?.[inner], branch?.[inner]];
        if (oldLeaf === leaf) continue;
        oldLeaf?.forEach((was, key) => leaf?.has(key) || visit(was, undefined));
        leaf?.forEach((now, key) => oldLeaf?.get(key) === now || visit(oldLeaf?.get(key), now));
      }
    }
  }
}
