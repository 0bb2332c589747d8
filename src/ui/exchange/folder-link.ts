/** The linked project folder: its dialog, and its state at the top of the page. */
import { css, html, nothing } from 'lit';
import { Copy, FolderCheck, FolderOpen, FolderSync, FolderX } from 'lucide';
import type { FolderLink } from '../../editor/exchange/folder-link.js';
import { type Preset, PRESETS } from '../../formats/export/options.js';
import { adoptStyles, button, icon, notice, select } from '../kit/index.js';

adoptStyles(css`
  .folder-current .icon {
    color: var(--success);
  }
  .folder-stopped .icon {
    color: var(--danger);
  }
  .folder-lines {
    margin: 8px 0 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
  }
  code.folder-lines {
    display: block;
    margin: 0;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--hover);
  }
`);

const PRESET_OPTIONS = Object.entries(PRESETS).map(([value, label]) => ({ value: value as Preset, label }));

const NEEDS = { permission: 'Needs permission', folder: 'Folder is gone', space: 'Disk is full' };
const STATES = {
  waiting: 'Waiting for the world',
  exporting: 'Writing',
  current: 'Up to date',
  failed: 'Stopped',
};

function stateOf({ status: { state, problem } }: FolderLink): string {
  if (problem?.need) return NEEDS[problem.need];
  return problem && state !== 'failed' ? 'World file not saved' : STATES[state];
}

/** It has words only for a problem, so that the bar keeps its width from stroke to stroke. */
export function folderIndicator(folder: FolderLink, onClick: () => void): unknown {
  if (!folder.link) return nothing;
  const { state, problem } = folder.status;
  const text = `Folder “${folder.link.handle.name}”: ${stateOf(folder)}`;
  const picture = problem ? FolderX : state === 'current' ? FolderCheck : FolderSync;
  return html`<div class="surface bar">
    <button
      type="button"
      class=${problem ? 'button quiet folder-stopped' : `icon-button folder-${state}`}
      aria-label=${text}
      data-tip=${text}
      @click=${onClick}
    >
      ${icon(picture)}${problem ? html`<span class="wide-only">${stateOf(folder)}</span>` : nothing}
    </button>
  </div>`;
}

/** What the button that mends a problem says. */
export const retryLabel = ({ status }: FolderLink): string =>
  status.problem?.need === 'permission' ? 'Allow' : 'Try again';

export interface LinkDialog {
  readonly preset: Preset;
  /** Why this browser cannot link a folder. */
  readonly obstacle?: string;
  /** The command that does the same. */
  readonly command: string;
  readonly onPreset: (preset: Preset) => unknown;
  readonly onChoose: () => unknown;
  readonly onRetry: () => unknown;
  readonly onUnlink: () => unknown;
  readonly onCopy: () => unknown;
  readonly onClose: () => void;
}

const presetField = ({ preset, onPreset }: LinkDialog) =>
  select({ label: 'For', value: preset, options: PRESET_OPTIONS, onInput: onPreset });

function unlinked(dialog: LinkDialog): unknown {
  const { obstacle, command, onChoose, onCopy, onClose } = dialog;
  const action = obstacle
    ? { label: 'Copy the command', icon: Copy, onClick: onCopy }
    : { label: 'Choose a folder…', icon: FolderOpen, onClick: onChoose };
  return html`
    <p>
      Keep a folder in your game's project up to date with everyone's strokes. The world file is kept there
      too, so git or a synced drive backs it up.
    </p>
    ${obstacle ? notice('warning', obstacle) : nothing} ${presetField(dialog)}
    ${
      obstacle
        ? html`<p>
              With Node and Terrajam installed, this does the same. It holds the world's link, so keep it out
              of a public repository.
            </p>
            <code class="folder-lines small">${command}</code>`
        : html`<p class="small muted">
            Choose an empty folder inside the project. It is written while this world is open here.
          </p>`
    }
    <div class="actions">
      ${button({ label: 'Cancel', onClick: onClose })} ${button({ ...action, kind: 'primary' })}
    </div>
  `;
}

function linked(folder: FolderLink, name: string, dialog: LinkDialog): unknown {
  const { state, problem, worldFile, instructions, warnings } = folder.status;
  const byWhom = folder.isWriter || state !== 'current' ? '' : ' Another tab of this world writes it.';
  return html`
    <div role="status">
      ${
        problem
          ? notice('error', problem.message)
          : notice(state === 'current' ? 'success' : 'info', `“${name}”: ${stateOf(folder)}.${byWhom}`)
      }
    </div>
    ${warnings?.map((warning) => notice('warning', warning))} ${presetField(dialog)}
    ${
      worldFile && !problem
        ? html`<p class="small muted">
            The world is kept in ${worldFile}. What others write to that file is merged.
          </p>`
        : nothing
    }
    ${
      instructions
        ? html`<div>
            <span class="section-title">In your engine</span>
            <p class="folder-lines">${instructions}</p>
          </div>`
        : nothing
    }
    <div class="actions">
      ${button({ label: 'Unlink', onClick: dialog.onUnlink })}
      ${dialog.obstacle ? nothing : button({ label: 'Choose another…', onClick: dialog.onChoose })}
      ${
        problem
          ? button({ label: retryLabel(folder), kind: 'primary', onClick: dialog.onRetry })
          : button({ label: 'Done', kind: 'primary', onClick: dialog.onClose })
      }
    </div>
  `;
}

export const linkDialog = (folder: FolderLink, dialog: LinkDialog): unknown =>
  folder.link ? linked(folder, folder.link.handle.name, dialog) : unlinked(dialog);
