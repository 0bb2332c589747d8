/** What the indicator's panel says about the mailbox, and about the teammates who are away. */
import { html, nothing } from 'lit';
import { plural } from '../../base/plural.js';
import { avatar, formatBytes, progressBar, timeAgo } from '../kit/index.js';
import type { ConnectionReport, MailboxReport, TeammateReport } from './report.js';

const NOTHING_LOST = 'Nothing is lost: your work reaches the others when you are online together.';

const TROUBLES: Partial<Record<MailboxReport['state'], string>> = {
  'room-full': `This world does not fit in the mailbox. ${NOTHING_LOST}`,
  'server-full': `The server's mailbox is full. ${NOTHING_LOST}`,
  failing: `The server's mailbox does not work, and the page keeps trying. ${NOTHING_LOST}`,
};

const LOST =
  'The mailbox had expired, or lost some edits. This device leaves there again what it has; ' +
  'other work comes back when its author next opens the world.';

export const mailboxWarning = (mailbox: MailboxReport | undefined): string | undefined =>
  mailbox && (TROUBLES[mailbox.state] ?? (mailbox.wasLost ? LOST : undefined));

const STATES: Partial<Record<MailboxReport['state'], string>> = {
  offline: 'Cannot be reached. Your work goes there when it can.',
  checking: 'Looking for new work…',
  collecting: 'Collecting new work…',
  waiting: 'The newest work goes there shortly.',
  leaving: 'Leaving the newest work…',
  current: 'Everything here is in the mailbox, sealed. Teammates get it when they next open the link.',
};

export function renderMailbox({ mailbox, isWatching }: ConnectionReport): unknown {
  if (!mailbox) return html`<p class="muted">None. Work travels only while its holder is online.</p>`;
  const { state, progress, bytes, roomBytes, days } = mailbox;
  const isWatcherCurrent = isWatching && state === 'current';
  const words = isWatcherCurrent ? 'You have all that the editors have left there.' : STATES[state];
  const terms = `${formatBytes(bytes)} of ${formatBytes(roomBytes)}. Expires after ${plural(days, 'day')} unused.`;
  return html`${words ? html`<p>${words}</p>` : nothing}
  ${progress ? progressBar('Collecting from the mailbox', progress.bytes / progress.total) : nothing}
  ${roomBytes > 0 ? html`<p class="muted small">${terms}</p>` : nothing}`;
}

export const renderTeammate = (teammate: TeammateReport): unknown =>
  html`<li class="list-item">
    ${avatar(teammate)}<span class="grow truncate">${teammate.name}</span>
    <span class="muted small" title=${new Date(teammate.heardAtMs).toLocaleString()}>
      ${timeAgo(teammate.heardAtMs)}
    </span>
  </li>`;
