import { css, html, nothing } from 'lit';
import { adoptStyles, button, formatBytes, progressBar } from '../kit/index.js';
import type { ConnectionReport } from './report.js';

adoptStyles(css`
  .sync-waiting {
    position: absolute;
    top: 50%;
    left: 50%;
    width: min(420px, 100% - 24px);
    padding: 20px;
    translate: -50% -50%;
    font-variant-numeric: tabular-nums;
  }
  /* The land may show already. */
  .sync-waiting.downloading {
    top: auto;
    bottom: 0;
  }
  .sync-waiting h2 {
    font-size: 17px;
    font-weight: 600;
  }
`);

export interface WaysOut {
  openFile: () => void;
  changeServer: () => void;
  showWorlds: () => void;
}

function explain({
  server,
  serverAddress,
  serverProblem,
  hasOtherVersion,
  mailbox,
}: ConnectionReport): [string, string] {
  const orFile = 'A world file from a teammate works too.';
  if (hasOtherVersion) {
    return ['The room runs another release', 'Reload this page, and ask the others to reload theirs.'];
  }
  if (server === 'none') {
    return [
      'This link names no signaling server',
      `Ask for the link from the Share button, or enter the server. ${orFile}`,
    ];
  }
  if (server !== 'online') {
    const cause =
      serverProblem ?? `${serverAddress} does not answer. Check your network, or ask for a new link.`;
    return ['The signaling server cannot be reached', `${cause} This page keeps trying. ${orFile}`];
  }
  const cause = !mailbox
    ? 'A world lives on the devices of its authors, not on the server.'
    : mailbox.state === 'failing'
      ? "A world lives on the devices of its authors, and the server's mailbox does not work."
      : "A world lives on the devices of its authors, and this one is not in the server's mailbox, or has expired.";
  return [
    'Nobody who holds this world is online',
    `${cause} Ask one of them to open the link, and it appears here by itself. ${orFile}`,
  ];
}

function renderDownload({ transfers, mailbox }: ConnectionReport): unknown {
  const transfer = transfers.find(({ direction, total }) => direction === 'down' && total);
  const {
    bytes = 0,
    total,
    peer,
  } = (mailbox?.progress ? { ...mailbox.progress, peer: 'the mailbox' } : transfer) ?? {};
  return html`<h2>Downloading the world</h2>
    ${progressBar('Download', total ? bytes / total : undefined)}
    <p class="muted truncate">
      ${total ? `${formatBytes(bytes)} of ${formatBytes(total)} from ${peer}` : 'Starting…'}
    </p>`;
}

function renderContent(report: ConnectionReport, ways: WaysOut): unknown {
  if (report.worldProblem) {
    return html`<h2>This world cannot be shown</h2>
      <p class="muted">${report.worldProblem} Its edits are kept on this device.</p>
      <div class="actions">${button({ label: 'Your worlds', onClick: ways.showWorlds })}</div>`;
  }
  if (report.world === 'downloading') return renderDownload(report);
  if (report.world === 'searching') {
    return html`<h2>Joining the room</h2>
      ${progressBar('Joining')}
      <p class="muted">Looking for someone who holds this world…</p>`;
  }
  const [title, advice] = explain(report);
  return html`<h2>${title}</h2>
    <p class="muted">${advice}</p>
    <div class="actions">
      ${button({ label: 'Your worlds', kind: 'quiet', onClick: ways.showWorlds })}
      ${button({ label: 'Change server…', onClick: ways.changeServer })}
      ${button({ label: 'Open a world file…', onClick: ways.openFile })}
    </div>`;
}

/** What a joiner sees in place of the land, until it has the world. */
export const waitingCard = (report: ConnectionReport, ways: WaysOut): unknown =>
  report.world === 'held'
    ? nothing
    : html`<div class="surface stack sync-waiting ${report.world}" role="status">
        ${renderContent(report, ways)}
      </div>`;
