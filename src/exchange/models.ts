/** Adds models to a world, for the command line and the library. The readers load when first used. */
import { kitEdits } from '../doc/kinds/kit.js';
import { lockWarnings } from '../doc/kinds/locks.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { NamedFile } from '../formats/files.js';
import type { FindCompanion } from '../formats/models/companions.js';
import type { ImportedModel } from '../formats/models/index.js';

export interface ModelOptions {
  /** Where it stands: x and z in metres. */
  readonly at: readonly number[];
  /** Lets later edits change or delete the object. */
  readonly id?: string;
}

export interface ModelSummary {
  /** The hash by which edits name it. */
  readonly model: string;
  readonly name: string;
  readonly triangles: number;
  /** What it came without, such as a texture that was not found. */
  readonly notes: readonly string[];
}

export interface PlacedModel extends ModelSummary {
  /** Why the object does not show, if a lock stopped it. */
  readonly warnings: readonly string[];
}

export interface KitSummary {
  readonly models: readonly ModelSummary[];
  /** How many of them the palette did not have. */
  readonly added: number;
  /** Why each of the other models was left out. */
  readonly problems: readonly string[];
}

const store = (doc: WorldDoc, { name, glb, triangles, notes }: ImportedModel): ModelSummary => ({
  model: doc.assets.add(glb),
  name,
  triangles,
  notes,
});

/** Places the one model among the files. `find` gives the files that it names, if they are not among them. */
export async function placeModel(
  doc: WorldDoc,
  files: readonly NamedFile[],
  { at, id }: ModelOptions,
  find?: FindCompanion,
): Promise<PlacedModel> {
  // A bad place is refused before the model is stored.
  doc.parse({ tool: 'object', id, model: 'box', at });
  const { importOnlyModel } = await import('../formats/models/index.js');
  const summary = store(doc, await importOnlyModel(files, find));
  const { name, model } = summary;
  const placed = doc.commit([doc.parse({ tool: 'object', id, name, model, at })]);
  return { ...summary, warnings: lockWarnings(doc.log, placed) };
}

/** Offers the models among the files in the team's palette, as one undo step. */
export async function addKit(
  doc: WorldDoc,
  files: readonly NamedFile[],
  find?: FindCompanion,
): Promise<KitSummary> {
  const { importKit } = await import('../formats/models/index.js');
  const kit = await importKit(files, { find });
  const models = kit.models.map((model) => store(doc, model));
  const edits = kitEdits(
    doc.log,
    models.map(({ model }) => model),
  ).map((edit) => doc.parse(edit));
  doc.commit(edits, { together: true });
  return { models, added: edits.length, problems: kit.problems };
}
