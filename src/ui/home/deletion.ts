import { html, nothing } from 'lit';
import { Download } from 'lucide';
import { button, notice } from '../kit/index.js';

/** What deleting a world would cost. */
export interface Loss {
  /** Names the work that exists nowhere else, if there is any. */
  readonly warning?: string;
  /** Whether teammates are known to hold all of it. */
  readonly isShared?: boolean;
  /** False for a world that has not arrived, or cannot be read. */
  readonly hasFile: boolean;
}

interface Answers {
  readonly onCancel: () => void;
  readonly onSave: () => unknown;
  readonly onDelete: () => void;
}

/** Saving leaves the question open, so that the user can see the file arrive before the world goes. */
export const deletionQuestion = (
  { warning, isShared, hasFile }: Loss,
  { onCancel, onSave, onDelete }: Answers,
): unknown =>
  html`${warning ? notice('warning', warning) : nothing}
    <p>This removes it from this device for good. ${isShared ? 'Teammates keep their copies.' : nothing}</p>
    <div class="actions">
      ${button({ label: 'Cancel', kind: 'quiet', onClick: onCancel })}
      ${hasFile ? button({ label: 'Save world file', icon: Download, kind: warning ? 'primary' : undefined, onClick: onSave }) : nothing}
      ${button({ label: 'Delete', kind: 'danger', onClick: onDelete })}
    </div>`;
