/** The world as a `.terrajam` file, in the page. */
import type { WorldDoc } from '../doc/world-doc.js';
import { download, fileStem } from '../ui/kit/index.js';
import type { Page } from './context.js';

export const WORLD_FILE_EXTENSION = '.terrajam';

/** Loaded ahead of its use: the file is wanted most when the server is gone, and no code can be fetched. */
export const worldFileCodec = import('../doc/world-file.js');

export async function saveWorldFile(doc: WorldDoc): Promise<void> {
  const { encodeWorldFile } = await worldFileCodec;
  download(
    (fileStem(doc.settings.name).toLowerCase() || 'world') + WORLD_FILE_EXTENSION,
    encodeWorldFile(doc.isWatched ? doc.duplicate() : doc),
  );
}

/** A toast's button that saves the open world. */
export const saveFileAction = ({ doc }: Page) => ({
  label: 'Save world file',
  run: () => saveWorldFile(doc),
});
