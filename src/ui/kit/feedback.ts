import { css, html, nothing, type TemplateResult } from 'lit';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide';
import { adoptStyles } from './element.js';
import { icon, type Icon } from './pictures.js';

adoptStyles(css`
  .tone-info {
    --tone: var(--info);
  }
  .tone-success {
    --tone: var(--success);
  }
  .tone-warning {
    --tone: var(--warning);
  }
  .tone-error {
    --tone: var(--danger);
  }
  .notice {
    display: flex;
    gap: var(--gap);
    padding: 8px 10px;
    border-radius: var(--radius-small);
    background: color-mix(in srgb, var(--tone) 12%, transparent);
    overflow-wrap: anywhere;
  }
  .notice > .icon {
    color: var(--tone);
  }
  .empty-state {
    align-items: center;
    gap: 6px;
    padding: 24px 12px;
    text-align: center;
  }
  .empty-state > .icon {
    width: 28px;
    height: 28px;
    color: var(--text-muted);
  }
  .progress {
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: #454b58;
  }
  .progress > div {
    width: 35%;
    height: 100%;
    background: var(--accent);
    transition: width 0.15s;
  }
  .progress:not([aria-valuenow]) > div {
    animation: progress-sweep 1.3s ease-in-out infinite;
  }
  @keyframes progress-sweep {
    from {
      translate: -100%;
    }
    to {
      translate: 290%;
    }
  }
  .avatar {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 26px;
    height: 26px;
    border-radius: 50%;
    font-size: 10.5px;
    font-weight: 700;
  }
  .avatar::before {
    content: attr(data-text);
  }
`);

export type Tone = 'info' | 'success' | 'warning' | 'error';

export const TONE_ICONS: Record<Tone, Icon> = {
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  error: CircleAlert,
};

export const notice = (tone: Tone, content: unknown): TemplateResult =>
  html`<div class="notice tone-${tone}" role=${tone === 'error' ? 'alert' : nothing}>
    ${icon(TONE_ICONS[tone])}
    <div class="grow">${content}</div>
  </div>`;

export const emptyState = (picture: Icon, title: string, text: unknown): TemplateResult =>
  html`<div class="empty-state stack">
    ${icon(picture)}<strong>${title}</strong>
    <div class="muted">${text}</div>
  </div>`;

/** Without a `fraction` it shows that work goes on, but not how far it is. */
export function progressBar(label: string, fraction?: number): TemplateResult {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return html`<div
    class="progress"
    role="progressbar"
    aria-label=${label}
    aria-valuenow=${percent ?? nothing}
  >
    <div style=${percent === undefined ? nothing : `width: ${percent}%`}></div>
  </div>`;
}

/** Black or white, whichever has the higher WCAG contrast on a `#rrggbb` colour. */
function inkOn(color: string): string {
  const linear = (at: number) => ((parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.179 ? '#000' : '#fff';
}

/** The style of a label in an author's colour. Peers send colours, so anything but `#rrggbb` becomes grey. */
export function authorStyle(color: string): string {
  const fill = /^#[0-9a-f]{6}$/i.test(color) ? color : '#999999';
  return `background: ${fill}; color: ${inkOn(fill)}`;
}

export function avatar({ name, color }: { name: string; color: string }): TemplateResult {
  const initials = name
    .split(/\s+/, 2)
    .map(([first]) => first?.toUpperCase())
    .join('');
  return html`<span
    class="avatar"
    style=${authorStyle(color)}
    data-text=${initials}
    aria-hidden="true"
  ></span>`;
}
