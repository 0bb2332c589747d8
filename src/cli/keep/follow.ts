import { clamp } from '../../base/clamp.js';
import { messageOf } from '../../base/input-error.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { warn } from './room-log.js';

export interface Pace {
  /** How long the world must rest before the work runs. */
  readonly quietMs: number;
  /** The longest that a world which never rests can put it off. */
  readonly patienceMs: number;
}

/**
 * Runs `work` at the start and after the world changes, never twice at once. A failure is reported once, and the
 * next change tries again. The function that it returns does any work that is still due, and stops.
 */
export function follow(
  world: LiveWorld,
  { quietMs, patienceMs }: Pace,
  work: () => Promise<void>,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let dueBy = Infinity;
  let running = Promise.resolve();
  let isQueued = false;
  let lastProblem = '';

  const attempt = async () => {
    isQueued = false;
    // A joiner waits for its first peer, and assets come after the edits that name them.
    if (!world.doc.creation || world.doc.missingAssets({ inForce: true }).length > 0) return;
    const problem = await work().then(() => '', messageOf);
    if (problem && problem !== lastProblem) warn(problem);
    lastProblem = problem;
  };
  const run = () => {
    clearTimeout(timer);
    dueBy = Infinity;
    if (!isQueued) running = running.then(attempt);
    isQueued = true;
  };
  const schedule = () => {
    clearTimeout(timer);
    dueBy = Math.min(dueBy, performance.now() + patienceMs);
    timer = setTimeout(run, clamp(dueBy - performance.now(), 0, quietMs));
  };

  const subscriptions = [world.doc.changed.on(schedule), world.doc.assets.added.on(schedule)];
  run();
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    if (dueBy < Infinity) run();
    return running;
  };
}
