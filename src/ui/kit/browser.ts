/** Files and the clipboard, in ways that also work on a plain-http page. */

const DOWNLOAD_START_MS = 60_000;

export function download(
  name: string,
  data: Uint8Array | Blob | string,
  type = 'application/octet-stream',
): void {
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

interface FileChoice {
  readonly accept?: '' | `${string}/${string}`;
  readonly multiple?: boolean;
  /** Asks for a folder, and gives all the files in it. */
  readonly folder?: boolean;
}

/**
 * Gives no files if the user cancels. `accept` takes media types only: iOS greys out every file whose extension it
 * does not know, such as `.glb`, if a list names it. For those leave it out, and check the files themselves.
 */
export function pickFiles({ accept = '', multiple = false, folder = false }: FileChoice = {}): Promise<
  File[]
> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.webkitdirectory = folder;
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Says whether the text reached the clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const area = Object.assign(document.createElement('textarea'), {
    value: text,
    className: 'visually-hidden',
  });
  // Nothing outside a modal dialog can be selected.
  (focused?.closest('dialog') ?? document.body).append(area);
  area.select();
  const copied = document.execCommand('copy');
  area.remove();
  focused?.focus();
  return copied;
}
