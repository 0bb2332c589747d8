/** The example levels. Each is an edit script in `public/examples`, with the pictures of its textures beside it. */
import { proxy } from 'comlink';
import { InputError } from '../../../base/input-error.js';
import { parseScript } from '../../../doc/script.js';
import { WorldDoc } from '../../../doc/world-doc.js';
import { LiveWorld } from '../../../engine/live-world.js';
import { startEngineWorker } from '../../../engine/worker/client.js';
import { addTexture } from '../../../exchange/textures.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import type { Material } from '../../../terrain/paint/layers.js';

export interface ExampleLevel {
  readonly label: string;
  readonly script: string;
  /** The land that the script was made on. */
  readonly land: Parameters<typeof WorldDoc.create>[0];
  readonly textures: readonly { readonly layer: Material; readonly files: readonly string[] }[];
}

const picturesOf = (name: string) =>
  ['Color.jpg', 'NormalGL.jpg', 'Height.png'].map((end) => `${name}_${end}`);

export const EXAMPLE_LEVELS: readonly ExampleLevel[] = [
  {
    label: 'Harbour example',
    script: 'harbour.jsonl',
    land: { blocks: [4, 4], preset: 'island', seed: 1 },
    textures: [],
  },
  {
    label: 'Volcano example',
    script: 'cinder.jsonl',
    land: { blocks: [6, 6], preset: 'hills', seed: 3 },
    textures: [
      { layer: 'rock', files: picturesOf('basalt') },
      { layer: 'dirt', files: picturesOf('crust') },
    ],
  },
];

async function download(name: string): Promise<File> {
  const response = await fetch(new URL(`examples/${name}`, document.baseURI));
  if (!response.ok) throw new InputError(`This host does not serve examples/${name}.`);
  return new File([await response.blob()], name);
}

/** A world of its own, with the example's textures and its script applied. */
export async function makeExampleLevel(
  { script, land, textures }: ExampleLevel,
  author: string,
  signal: AbortSignal,
): Promise<WorldDoc> {
  const { edits, placeOf } = parseScript(await (await download(script)).text());
  const world = new LiveWorld(WorldDoc.create(land, author), startEngineWorker());
  try {
    for (const { layer, files } of textures) {
      const pictures = await Promise.all(files.map(download));
      addTexture(
        world.doc,
        layer,
        await withModelService(
          (service) =>
            service.importTexture(
              pictures,
              proxy(() => {}),
            ),
          signal,
        ),
      );
    }
    await world.commit(edits, { placeOf });
    return world.doc;
  } finally {
    world.close();
  }
}
