import { InputError } from '../base/input-error.js';
import { type EditContent, piecesOf } from '../doc/log/content.js';
import { Canvas } from '../terrain/replay/canvas.js';
import type { PublishedTiles } from '../terrain/replay/published-tiles.js';
import { LandStep } from '../terrain/replay/step.js';
import { heightOn } from '../terrain/replay/window.js';
import type { ScriptSurroundings } from './script-surroundings.js';

/** Either the edits with all their values filled in, or the index of the first that lies off the land. */
export type Completed<T> = { readonly contents: T[] } | { readonly index: number; readonly problem: string };

/**
 * Fills in the values that edits take from the terrain, such as a flatten's omitted target height. Each edit sees the
 * result of those before it. Yields after each. `surroundings` must be given if any edit needs them.
 */
export function* complete(
  contents: readonly EditContent[],
  published: PublishedTiles,
  surroundings?: ScriptSurroundings,
): Generator<void, Completed<EditContent>, void> {
  const { base } = published;
  const { cell } = base.creation;
  const canvas = new Canvas(base, published.tileAt);
  const probe = (x: number, z: number): number => {
    const height = heightOn(base.runtime, canvas.tileAt, x, z);
    if (height === undefined)
      throw new InputError(`there is no land at (${x * cell}, ${z * cell}) to take the height from.`);
    return height;
  };
  const completed: EditContent[] = [];
  try {
    for (const { kind, values, mask } of contents) {
      const around = kind.needsSurroundings?.(values) ? surroundings?.on(canvas) : undefined;
      const content = { kind, values: kind.completion?.(values)?.(probe, cell, around) ?? values, mask };
      surroundings?.add(content);
      completed.push(content);
      if (completed.length === contents.length) break;
      for (const piece of piecesOf(content)) yield canvas.run(new LandStep(piece, base.creation));
    }
    return { contents: completed };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { index: completed.length, problem: `${contents[completed.length].kind.name}: ${error.message}` };
  } finally {
    canvas.close();
  }
}
