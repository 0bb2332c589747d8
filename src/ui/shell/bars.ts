/** The small bars that float over the view. */
import { html } from 'lit';
import { Eye } from 'lucide';
import { avatar, button, icon, shortName } from '../kit/index.js';

export const titleBar = (menu: unknown, title: unknown): unknown =>
  html`<div class="surface bar">${menu} ${title}</div>`;

export const undoBar = (buttons: readonly unknown[], isShown: boolean): unknown =>
  html`<div class="surface bar undo-bar" ?hidden=${!isShown}>${buttons}</div>`;

/** It is left out on a narrow screen. */
export const shortcutBar = (buttons: readonly unknown[]): unknown =>
  html`<div class="surface bar wide-only">${buttons}</div>`;

/** Names the settings that are on and easily forgotten. */
export const reminderBar = (labels: readonly string[], onTurnOff: () => void): unknown =>
  html`<div class="surface bar small" style="padding-left: 12px">
    ${labels.join(' · ')} ${button({ label: 'Turn off', kind: 'quiet', onClick: onTurnOff })}
  </div>`;

export const viewingBar = (onEdit: () => void): unknown =>
  html`<div class="surface bar">
    <span class="muted" style="padding-inline: 8px">Viewing</span>
    ${button({ label: 'Start editing', onClick: onEdit })}
  </div>`;

export const watchingBar = (): unknown =>
  html`<div class="surface bar row" style="gap: 8px; padding: 10px 12px">
    ${icon(Eye)}<span>Watching</span>
  </div>`;

export const followingBar = (profile: Parameters<typeof avatar>[0], onStop: () => void): unknown =>
  html`<div class="surface bar row" style="gap: 8px; max-width: 100%">
    ${avatar(profile)}<span class="truncate">Following ${shortName(profile.name)}</span>
    ${button({ label: 'Stop', onClick: onStop })}
  </div>`;
