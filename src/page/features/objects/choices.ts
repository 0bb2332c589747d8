/** The models that a world offers, with their names, sizes and pictures. */
import { entryOf } from '../../../base/collections.js';
import { kitOf } from '../../../doc/kinds/kit.js';
import { importedModels } from '../../../doc/state/objects.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import { boxOfThings, extentOfModel } from '../../../objects/footprint.js';
import { isBuiltIn, modelName } from '../../../objects/models.js';
import type { Pixels, Thing } from '../../../objects/types.js';
import type { Page } from '../../context.js';

/** What the tools place next. It is no setting, since a world's imported models are its own. */
export interface Choices {
  model: string;
  mix: readonly string[];
  markerName: string;
}

/** Remembers what is read from a model, once the model is here. */
function readingModels<T>(read: (model: string, glb: Uint8Array | undefined) => T) {
  const known = new Map<string, T>();
  return ({ doc }: Page, model: string): T =>
    isBuiltIn(model) || doc.assets.has(model)
      ? entryOf(known, model, () => read(model, doc.assets.get(model)))
      : read(model, undefined);
}

export const nameOfModel = readingModels(modelName);
const extentOf = readingModels(extentOfModel);

/** The box around some things as they stand, in metres. */
export const boxAround = (page: Page, things: readonly Thing[]) =>
  boxOfThings(
    things,
    (model) => extentOf(page, model),
    (x, z) => page.view.heightAt(x, z) ?? 0,
  );

const waiting: { glb: Uint8Array; done: (picture?: Pixels) => void }[] = [];

/** One Worker draws all that wait, since starting one takes longer than a picture. */
async function drawWaiting(): Promise<void> {
  await withModelService(async (service) => {
    for (; waiting.length > 0; waiting.shift())
      waiting[0].done(await service.pictureOfModel(waiting[0].glb).catch(() => undefined));
  }).catch(() => waiting.splice(0).forEach(({ done }) => done()));
}

/** Undefined for a model that cannot be read. Placing it says why. */
const pictureOf = readingModels(
  (_, glb) =>
    new Promise<Pixels | undefined>((done) => {
      if (!glb) done(undefined);
      else if (waiting.push({ glb, done }) === 1) void drawWaiting();
    }),
);

/** The models that can be chosen: these built-in ones, and the imported ones that have arrived. */
export function modelsOf(page: Page, builtIn: readonly string[]) {
  const { log, assets } = page.doc;
  const imported = [...new Set([...kitOf(log), ...importedModels(log)])].filter((hash) => assets.has(hash));
  return [...builtIn, ...imported].map((model) => ({
    ...{ model, name: nameOfModel(page, model) },
    picture: () => pictureOf(page, model),
  }));
}
