import type { Draft } from '../doc/draft.js';
import { Canvas } from '../terrain/engine/canvas.js';
import { LandStep } from '../terrain/engine/step.js';
import type { Surface } from '../terrain/engine/surface.js';
import { heightOn } from '../terrain/engine/window.js';
import { InputError } from '../terrain/input-error.js';

/** The drafts with all their values, or the first that lies off the land. */
export type Completed<T> = { readonly drafts: T[] } | { readonly index: number; readonly problem: string };

/** Fills in what drafts leave to the ground, each on the terrain as the drafts before it leave it. Yields after each. */
export function* complete(
  drafts: readonly Draft[],
  surface: Surface,
): Generator<void, Completed<Draft>, void> {
  const { ground } = surface;
  const { cell } = ground.creation;
  const canvas = new Canvas(ground, surface.tileAt);
  const probe = (x: number, z: number): number => {
    const height = heightOn(ground.machine, canvas.tileAt, x, z);
    if (height === undefined)
      throw new InputError(`there is no land at (${x * cell}, ${z * cell}) to take the height from.`);
    return height;
  };
  const completed: Draft[] = [];
  try {
    for (const { kind, values } of drafts) {
      const draft = { kind, values: kind.completion?.(values)?.(probe, cell) ?? values };
      completed.push(draft);
      if (completed.length < drafts.length) yield canvas.run(new LandStep(draft, ground.creation));
    }
    return { drafts: completed };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { index: completed.length, problem: `${drafts[completed.length].kind.name}: ${error.message}` };
  } finally {
    canvas.close();
  }
}
