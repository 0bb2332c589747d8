/** Finds what each step of a history did to each tile, running as little as the checkpoints allow. */
import type { BaseTerrain } from '../../terrain/replay/base-terrain.js';
import { Canvas } from '../../terrain/replay/canvas.js';
import type { Run } from '../../terrain/replay/rework.js';
import type { Step } from '../../terrain/replay/step.js';
import type { Tile, TileLookup } from '../../terrain/replay/tiles.js';

/** Takes what an owner's steps in a row did to one tile. The tiles are borrowed. */
export type Credit = (owner: number, key: number, before: Tile, after: Tile) => void;

interface Turn extends Run {
  readonly owner: number;
  /** The tiles that another owner writes next. */
  readonly handed: readonly number[];
}

/** Only a tile that changes hands within a segment needs steps run, and only up to the last time that it does. */
function planTurns(steps: readonly Step[], owners: readonly number[]) {
  const lastOwners = new Map<number, number>();
  const nextOwners = new Map<number, number>();
  const needed = new Set<number>();
  const turns: Turn[] = [];
  for (let index = steps.length - 1; index >= 0; index--) {
    const [step, owner] = [steps[index], owners[index]];
    const handed: number[] = [];
    for (const key of step.writes) {
      const next = nextOwners.get(key);
      if (next === owner) continue;
      nextOwners.set(key, owner);
      if (next === undefined) lastOwners.set(key, owner);
      else handed.push(key);
    }
    for (const key of handed) needed.add(key);
    const keys = step.writes.filter((key) => needed.has(key));
    if (keys.length === 0) continue;
    turns.push({ step, owner, handed, keys: step.reads ? step.writes : keys });
    for (const key of step.reads ?? []) needed.add(key);
  }
  return { turns: turns.reverse(), lastOwners };
}

/** `owners` has a number for each step. `before` and `after` are the checkpoints around the steps. */
export function* creditSegment(
  ground: BaseTerrain,
  steps: readonly Step[],
  owners: readonly number[],
  [before, after]: readonly [TileLookup, TileLookup],
  credit: Credit,
): Generator<void, void> {
  const { pool } = ground;
  const { turns, lastOwners } = planTurns(steps, owners);
  const canvas = new Canvas(ground, before);
  const handedOver = new Map<number, Tile>();
  const creditUpTo = (owner: number, key: number, state: TileLookup) => {
    const was = pool.keep(handedOver.get(key) ?? before(key));
    credit(owner, key, was, state(key));
    pool.release(was);
  };

  for (const { step, keys, owner, handed } of turns) {
    canvas.run(step, keys);
    for (const key of handed) {
      creditUpTo(owner, key, canvas.tileAt);
      pool.put(handedOver, key, canvas.tileAt(key));
    }
    yield;
  }
  for (const [key, owner] of lastOwners) creditUpTo(owner, key, after);
  canvas.close();
  pool.releaseAll(handedOver);
}
