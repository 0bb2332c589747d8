/** Models from files: checked whole in a Worker, and only then stored and placed. */
import { proxy } from 'comlink';
import { at, InputError } from '../../../base/input-error.js';
import { plural } from '../../../base/plural.js';
import { kitEdits } from '../../../doc/kinds/kit.js';
import type { GroundPoint } from '../../../editor/gesture.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import type { NamedFile } from '../../../formats/files.js';
import type { ImportedKit, ImportedModel } from '../../../formats/models/index.js';
import { checkBytes } from '../../../formats/models/limits.js';
import {
  isCompanion,
  isModel,
  isArchiveName,
  kitFilesAmong,
  refuseOtherFormats,
} from '../../../formats/models/names.js';
import type { Page } from '../../context.js';
import { sceneryDisplay } from './display.js';

/** Metres between the models of one drop. */
const APART = 4;
/** A new model that would look smaller than this is flown to. */
const VISIBLE_PIXELS = 24;

async function bytesIn(file: File): Promise<Uint8Array> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name} cannot be read.`);
  });
  return new Uint8Array(buffer);
}

export async function readFile(file: File): Promise<NamedFile> {
  at(file.name, () => checkBytes(file.size, 'it takes'));
  return { name: file.webkitRelativePath || file.name, bytes: await bytesIn(file) };
}

export async function archivesHoldModel(archives: readonly File[]): Promise<boolean> {
  for (const archive of archives) {
    const bytes = new Uint8Array(await archive.arrayBuffer());
    if (await withModelService((service) => service.archiveHoldsModel({ name: archive.name, bytes })))
      return true;
  }
  return false;
}

async function bringIntoView(page: Page): Promise<void> {
  const display = sceneryDisplay(page);
  const [thing] = display.editor.selection;
  await display.settled();
  let reach = 0;
  const [standing] = (await display.load()).find(
    (_, radius, { id }) => id === thing.id && (reach = radius) > 0,
  );
  const position = standing && display.editor.positionOf(thing);
  if (
    !position ||
    reach / display.editor.picker.metresPerPixel(position) > VISIBLE_PIXELS ||
    page.editor.isBusy
  )
    return;
  page.view.camera.flyTo({
    x: position[0],
    y: position[1],
    z: position[2],
    distance: Math.max(10, 8 * reach),
  });
}

/** A toast gives this many of the problems of one drop. */
const MAX_PROBLEMS = 3;

function warn(page: Page, problems: readonly string[], lead = ''): void {
  if (problems.length === 0) return;
  const causes = problems.slice(0, MAX_PROBLEMS).join(' ') + (problems.length > MAX_PROBLEMS ? ' …' : '');
  page.toast(lead + causes, { kind: 'warning', sticky: true });
}

const notesOf = (models: readonly ImportedModel[]) => models.flatMap(({ notes }) => notes);

/** One undo step. */
function fillPalette(page: Page, { models, problems }: ImportedKit): string[] {
  const { doc } = page;
  const hashes = models.map(({ glb }) => doc.assets.add(glb));
  const edits = kitEdits(doc.log, hashes).map((edit) => doc.parse(edit));
  doc.commit(edits, { together: true });
  page.tools.select('place');
  if (edits.length === 0) page.toast('The palette has all these models already.');
  else page.toast(`Added ${plural(edits.length, 'model')} to the palette.`, { kind: 'success' });
  warn(page, problems, `Left out ${plural(problems.length, 'model')}. `);
  warn(page, notesOf(models));
  return hashes;
}

async function addFolder(page: Page, files: readonly File[]): Promise<string[]> {
  const kit = await page.task('Reading the models…', async ({ signal, progress }) => {
    const named: NamedFile[] = [];
    for (const file of kitFilesAmong(files))
      named.push({ name: file.webkitRelativePath || file.name, bytes: await bytesIn(file) });
    signal.throwIfAborted();
    return withModelService((service) => service.importKit(named, proxy(progress)), signal);
  });
  return kit ? fillPalette(page, kit) : [];
}

/**
 * Places and selects every model among loose files. A kit, which is a folder or a zip of several, only fills the
 * palette. Returns the models' hashes.
 */
export async function addModels(page: Page, files: readonly File[], place?: GroundPoint): Promise<string[]> {
  const { doc, view } = page;
  if (!page.mayEdit) throw new InputError('This world cannot be edited now, so no model was added.');
  const [loose, inFolders] = [false, true].map((isIn) =>
    files.filter((file) => !!file.webkitRelativePath === isIn),
  );
  // A folder beside a loose model holds its textures.
  const isBesideModel =
    loose.some(({ name }) => isModel(name)) && !inFolders.some(({ name }) => isModel(name));
  if (inFolders.length > 0 && !isBesideModel) return addFolder(page, files);
  refuseOtherFormats(loose.map(({ name }) => name));
  const models = await page.task('Reading the model…', async ({ signal }) => {
    const named = await Promise.all(
      [...loose, ...inFolders.filter(({ name }) => isCompanion(name))].map(readFile),
    );
    signal.throwIfAborted();
    return withModelService((service) => service.importModels(named), signal);
  });
  if (!models) return [];
  if (models.length > files.filter(({ name }) => isModel(name) || isArchiveName(name)).length)
    return fillPalette(page, { models, problems: [] });
  const { x, z } = place ?? view.pick(view.lens.width / 2, view.lens.height / 2) ?? { x: 0, z: 0 };
  const columns = Math.ceil(Math.sqrt(models.length));
  const edits = models.map(({ glb }, index) => ({
    tool: 'object',
    model: doc.assets.add(glb),
    at: [x + APART * (index % columns), z + APART * Math.floor(index / columns)],
  }));
  page.tools.select('select');
  sceneryDisplay(page).editor.add(edits);
  const triangles = models.reduce((sum, { triangles }) => sum + triangles, 0);
  page.toast(
    `Added ${models.length === 1 ? models[0].name : plural(models.length, 'model')}: ${plural(triangles, 'triangle')}.`,
    { kind: 'success' },
  );
  warn(page, notesOf(models));
  await bringIntoView(page);
  return edits.map(({ model }) => model);
}
