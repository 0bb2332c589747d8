import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ArrowDown, ArrowUp, Download } from 'lucide';
import { plural } from '../../base/plural.js';
import {
  adoptStyles,
  avatar,
  button,
  formatBytes,
  icon,
  notice,
  progressBar,
  UiElement,
} from '../kit/index.js';
import { mailboxWarning, renderMailbox, renderTeammate } from './mailbox.js';
import { type ConnectionReport, type PeerReport, type TransferReport, unsharedWords } from './report.js';

adoptStyles(css`
  .sync-panel section {
    gap: 6px;
    padding-top: 4px;
    font-variant-numeric: tabular-nums;
  }
  .sync-panel .list-item {
    padding-inline: 0;
  }
  .sync-panel .sync-asset {
    min-height: 22px;
    padding-block: 0;
  }
  .sync-panel .sync-trouble {
    color: var(--warning);
  }
  .sync-transfer {
    gap: 4px;
  }
  .sync-transfer .icon {
    width: 14px;
    height: 14px;
  }
`);

const FIRST_ASSETS = 8;
const MORE_ASSETS = 200;

export interface AssetReport {
  hash: string;
  /** The tool of an edit that uses it, and that edit's author. */
  use: string;
  /** Undefined while it is missing. */
  bytes: number | undefined;
}

const shortName = (hash = '') => hash.slice(0, 8);

function renderPeer(peer: PeerReport) {
  const route = peer.sameDevice ? 'Another tab' : peer.link === 'direct' ? 'Direct' : 'Relayed';
  const roundTrip =
    peer.roundTripMs === undefined || !peer.answering ? '' : `, ${peer.roundTripMs || '<1'} ms`;
  const progress = peer.upToDate ? 'Up to date' : peer.answering ? 'Syncing' : 'Not answering';
  return html`<li class="list-item">
    ${avatar(peer)}
    <div class="grow">
      <div class="truncate">${peer.name}</div>
      <div class="muted small">${route}${roundTrip}</div>
    </div>
    <span class="small ${peer.answering ? 'muted' : 'sync-trouble'}">${progress}</span>
  </li>`;
}

function renderTransfer({ kind, name, direction, peer, bytes, total }: TransferReport) {
  const what = { edits: 'Edits', heights: 'Heights', asset: `Asset ${shortName(name)}` }[kind];
  const label = `${what} ${direction === 'down' ? 'from' : 'to'} ${peer}`;
  return html`<div class="stack small sync-transfer">
    <div class="row">
      ${icon(direction === 'down' ? ArrowDown : ArrowUp)}<span class="grow truncate">${label}</span>
      ${total ? html`<span class="muted">${formatBytes(bytes)} of ${formatBytes(total)}</span>` : nothing}
    </div>
    ${progressBar(label, total ? bytes / total : undefined)}
  </div>`;
}

const renderAsset = ({ hash, use, bytes }: AssetReport) =>
  html`<li class="list-item small sync-asset">
    <span class="mono muted" title=${hash}>${shortName(hash)}</span><span class="grow truncate">${use}</span>
    ${bytes === undefined ? html`<span class="sync-trouble">Missing</span>` : formatBytes(bytes)}
  </li>`;

const section = (title: string, content: unknown) =>
  html`<section class="stack" aria-label=${title}>
    <h3 class="section-title">${title}</h3>
    ${content}
  </section>`;

const SERVER = {
  none: 'None. Only other tabs of this browser can join.',
  connecting: 'Connecting…',
  online: 'Connected',
  offline: 'Cannot be reached. Direct links go on, and the page keeps trying.',
};

/** The details behind the indicator: this device, each link, the transfers and the world's assets. */
@customElement('tj-sync-panel')
export class SyncPanel extends UiElement {
  @property({ attribute: false }) report!: ConnectionReport;
  @property({ attribute: false }) assets: readonly AssetReport[] = [];
  @property({ attribute: false }) saveFile!: () => unknown;
  @property({ attribute: false }) changeServer!: () => unknown;
  @state() private shownAssets = FIRST_ASSETS;

  protected override render(): unknown {
    const { peers, absent = [], transfers, world } = this.report;
    const list = html`<ul class="list">
      ${peers.map(renderPeer)}
    </ul>`;
    return html`<div class="stack sync-panel">
      ${this.renderWarnings()} ${world === 'held' ? section('This device', this.renderDevice()) : nothing}
      ${section('Peers', peers.length > 0 ? list : html`<p class="muted">Nobody else is connected.</p>`)}
      ${
        absent.length > 0
          ? section(
              'Last heard from',
              html`<ul class="list">
                ${absent.map(renderTeammate)}
              </ul>`,
            )
          : nothing
      }
      ${section('Mailbox', renderMailbox(this.report))}
      ${transfers.length > 0 ? section('Transfers', transfers.map(renderTransfer)) : nothing}
      ${section('Assets', this.renderAssets())} ${section('Signaling server', this.renderServer())}
    </div>`;
  }

  private renderWarnings(): unknown {
    const { saved, saveProblem, hasGap, hasOtherVersion, mailbox } = this.report;
    const mailboxProblem = mailboxWarning(mailbox);
    return [
      saved === 'failed' && notice('error', saveProblem ?? 'This device cannot store the world.'),
      mailboxProblem && notice('warning', mailboxProblem),
      hasGap && notice('warning', 'Some edits wait for earlier ones that no connected peer has.'),
      hasOtherVersion &&
        notice(
          'warning',
          'Someone in the room runs a release that cannot talk to this one. Both should reload.',
        ),
    ].filter(Boolean);
  }

  private renderDevice(): unknown {
    const { saved, storageCaveat } = this.report;
    const storage = {
      saved: 'Everything is saved in this browser.',
      saving: 'Saving…',
      failed: 'Not saved.',
    };
    const sharing = this.report.isWatching
      ? 'This link can only watch.'
      : (unsharedWords(this.report) ?? 'None of your edits is waiting to be sent.');
    return html`<p>${storage[saved]}<br />${sharing}</p>
      ${storageCaveat ? notice('info', storageCaveat) : nothing}
      <div>${button({ label: 'Save world file', icon: Download, onClick: this.saveFile })}</div>`;
  }

  private renderAssets(): unknown {
    const { assets, shownAssets } = this;
    if (assets.length === 0) return html`<p class="muted">No imported heights, stamps or models.</p>`;
    const held = assets.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0);
    const missing = assets.filter(({ bytes }) => bytes === undefined).length;
    const onClick = () => (this.shownAssets += MORE_ASSETS);
    return html`<p>
        ${plural(assets.length, 'asset')}, ${formatBytes(held)}
        here${missing > 0 ? `. ${missing} will come from the first peer that has them.` : '.'}
      </p>
      <ul class="list">
        ${assets.slice(0, shownAssets).map(renderAsset)}
      </ul>
      ${assets.length > shownAssets ? button({ label: 'Show more', kind: 'quiet', onClick }) : nothing}`;
  }

  private renderServer(): unknown {
    const { server, serverAddress, serverProblem, droppedFrames } = this.report;
    return html`<div class="row">
        <div class="grow">
          ${serverAddress ? html`<div class="mono truncate" title=${serverAddress}>${serverAddress}</div>` : nothing}
          <div class="small ${server === 'offline' ? 'sync-trouble' : 'muted'}">
            ${serverProblem ?? SERVER[server]}
          </div>
        </div>
        ${button({ label: 'Change…', onClick: this.changeServer })}
      </div>
      ${droppedFrames > 0 ? html`<p class="muted small">${plural(droppedFrames, 'bad frame')} dropped.</p>` : nothing}`;
  }
}

export const syncPanel = ({
  report,
  assets,
  saveFile,
  changeServer,
}: Pick<SyncPanel, 'report' | 'assets' | 'saveFile' | 'changeServer'>): unknown =>
  html`<tj-sync-panel
    .report=${report}
    .assets=${assets}
    .saveFile=${saveFile}
    .changeServer=${changeServer}
  ></tj-sync-panel>`;
