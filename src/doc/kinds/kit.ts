/** Models that the team can place, whether or not any stands in the world. */
import { asset } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import { editsInForce } from '../log/filter.js';
import type { EditLog } from '../log/log.js';

export const addModel = defineTool({
  name: 'add-model',
  description: 'Offers a model in the palette, and places nothing. `terrajam model` makes its asset.',
  role: 'setting',
  parameters: { model: asset('Its GLB.') },
  assets: ({ model }) => [model],
  assetKind: () => 'a model',
});

/** Their hashes, oldest first, each once. */
export const kitOf = (log: EditLog): string[] => [
  ...new Set(editsInForce(log, addModel).map(({ values }) => values.model)),
];

/** The edits that offer these models, but for those that the palette has already. */
export function kitEdits(log: EditLog, models: readonly string[]): { tool: string; model: string }[] {
  const offered = new Set(kitOf(log));
  return [...new Set(models)]
    .filter((model) => !offered.has(model))
    .map((model) => ({ tool: addModel.name, model }));
}
