/** Controls that take the files and folders which are dropped on them, ahead of the page. */
import { css, nothing } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import { adoptStyles } from './element.js';

adoptStyles(css`
  [data-drop-over] {
    border-radius: var(--radius-small);
    outline: 2px dashed var(--accent);
    outline-offset: 1px;
  }
`);

/** Downloads keep their files a few folders deep. */
const MAX_FOLDER_DEPTH = 5;

async function filesOf(entry: FileSystemEntry, depth: number): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    // As a folder that is chosen in a dialog gives it.
    return [Object.defineProperty(file, 'webkitRelativePath', { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder comes in batches, and an empty one ends it.
  while (depth <= MAX_FOLDER_DEPTH) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) break;
    for (const each of batch) if (!each.name.startsWith('.')) files.push(...(await filesOf(each, depth + 1)));
  }
  return files;
}

/** The items can be read only during the event, so nothing here waits before it has them all. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const lists = Array.from(items, async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesOf(entry, 0) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

type OnFiles = ((files: File[]) => unknown) | undefined;

class FileDrop extends Directive {
  private element?: Element;
  private onFiles: OnFiles;

  render(onFiles: OnFiles): typeof nothing {
    this.onFiles = onFiles;
    return nothing;
  }

  override update({ element }: ElementPart, [onFiles]: [OnFiles]): typeof nothing {
    if (!this.element)
      for (const type of ['dragover', 'dragleave', 'drop']) element.addEventListener(type, this);
    this.element = element;
    return this.render(onFiles);
  }

  handleEvent(event: DragEvent): void {
    if (!this.onFiles || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.element!.toggleAttribute('data-drop-over', event.type === 'dragover');
    if (event.type === 'drop') void droppedFiles(event.dataTransfer).then(this.onFiles);
  }
}

/** `<div ${fileDrop(onFiles)}>`. A folder gives the files in it. */
export const fileDrop = directive(FileDrop);
