import { importedModels } from '../../../doc/state/objects.js';
import { BUILT_IN_MODELS, modelName } from '../../../objects/models.js';
import type { Page } from '../../context.js';

/** What the tools place next. It is no setting, since a world's imported models are its own. */
export interface Choices {
  model: string;
  mix: readonly string[];
  markerName: string;
}

const names = new Map<string, string>();

/** The models that can be chosen: the built-in ones, and the imported ones that have arrived. */
export function modelsOf({ doc }: Page) {
  return [...BUILT_IN_MODELS, ...importedModels(doc.log).filter((hash) => doc.assets.has(hash))].map(
    (model) => {
      if (!names.has(model)) names.set(model, modelName(model, doc.assets.get(model)));
      return { model, name: names.get(model)! };
    },
  );
}
