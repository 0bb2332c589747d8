/** Each model keeps the scale at which it was last placed, or a shape its width, height and depth. */
import { sceneryOf } from '../../../doc/state/objects.js';
import type { EditorTool } from '../../../editor/editor.js';
import { isBuiltIn, isShape } from '../../../objects/models.js';
import { objectTool } from '../../../objects/tools.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';
import type { Choices } from './choices.js';

const PREFERENCE = 'model-sizes';
export const SHAPE_SIZE = { width: 4, height: 3, depth: 4 };

export const sizeSettingsOf = (model: string): string[] =>
  isShape(model) ? Object.keys(SHAPE_SIZE) : ['scale'];

/** Gives the function that chooses the place tool's model, and sets its size. The tool must have been added. */
export function rememberModelSizes(page: Page, tool: EditorTool, choices: Choices): (model: string) => void {
  const { doc, editor } = page;
  const sizes = readPreference(PREFERENCE);
  const current = () => sizeSettingsOf(choices.model).map((name) => editor.settings(tool.id)[name]);
  let shown = current();

  function remember(model: string, size: readonly unknown[]): void {
    sizes[model] = size;
    writePreference(PREFERENCE, { ...readPreference(PREFERENCE), [model]: size });
  }

  /** A kit is often drawn in other units, so a teammate's scale is a better guess than 1. */
  function usualSize(model: string): number[] {
    if (isShape(model)) return Object.values(SHAPE_SIZE);
    const placed = isBuiltIn(model) ? [] : sceneryOf(doc.log).objects.placed();
    return [placed.findLast((object) => object.model === model)?.scale[0] ?? 1];
  }

  function choose(model: string): void {
    const stored = sizes[model];
    const size = Array.isArray(stored) ? stored.map(Number) : usualSize(model);
    choices.model = model;
    sizeSettingsOf(model).forEach((name, index) => editor.allSettings.set(tool, name, size[index]));
    shown = current();
    page.refresh();
  }

  editor.changed.on(() => {
    if (String(current()) !== String(shown)) remember(choices.model, (shown = current()));
  });
  // Whoever resizes one imported object has found the scale that its model needs.
  doc.changed.on(({ added, local }) => {
    const edit = local ? added.at(-1) : undefined;
    if (edit?.piece !== 0 || !edit.is(objectTool)) return;
    const { id = '', scale = [] } = edit.values;
    const model =
      scale.length > 0 &&
      scale.every((factor) => factor === scale[0]) &&
      sceneryOf(doc.log).objects.get(id)?.model;
    if (!model || isBuiltIn(model)) return;
    remember(model, [scale[0]]);
    if (model === choices.model) choose(model);
  });
  if (choices.model in sizes) choose(choices.model);
  return choose;
}
