import { InputError } from '../../../base/input-error.js';
import { parseScript } from '../../../doc/script.js';
import { WorldDoc } from '../../../doc/world-doc.js';
import { LiveWorld } from '../../../engine/live-world.js';
import { startEngineWorker } from '../../../engine/worker/client.js';

/** The land that the script was made on. */
const EXAMPLE_WORLD = { blocks: [4, 4], preset: 'island', seed: 1 } as const;
const EXAMPLE_SCRIPT = 'examples/harbour.jsonl';

/** A world of its own, with the example's edit script applied. */
export async function makeExampleLevel(author: string): Promise<WorldDoc> {
  const response = await fetch(new URL(EXAMPLE_SCRIPT, document.baseURI));
  if (!response.ok) throw new InputError(`This host does not serve ${EXAMPLE_SCRIPT}.`);
  const { edits, placeOf } = parseScript(await response.text());
  const world = new LiveWorld(WorldDoc.create(EXAMPLE_WORLD, author), startEngineWorker());
  try {
    await world.commit(edits, { placeOf });
    return world.doc;
  } finally {
    world.close();
  }
}
