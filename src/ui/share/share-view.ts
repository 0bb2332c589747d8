import { css, html, nothing, type TemplateResult } from 'lit';
import { Check, Copy, Globe, Laptop, Wifi } from 'lucide';
import { encode } from 'uqr';
import { adoptStyles, button, choice, copyText, icon, notice, select, UiElement } from '../kit/index.js';

adoptStyles(css`
  .share-reach {
    display: flex;
    flex-wrap: wrap;
    gap: 16px;
    align-items: center;
    justify-content: center;
  }
  .share-reach > .stack {
    flex: 1 1 170px;
    gap: 6px;
  }
  .share-reach .qr-code {
    width: 184px;
    height: 184px;
    border-radius: var(--radius-small);
  }
  .share-reach strong .icon {
    color: var(--accent);
  }
  .share-reach code {
    white-space: nowrap;
  }
  .share-server summary {
    cursor: pointer;
  }
  .share-server[open] summary {
    margin-bottom: 10px;
  }
`);

const REACHES = {
  internet: { icon: Globe, title: 'Anyone with the link', text: html`It works from anywhere.` },
  network: {
    icon: Wifi,
    title: 'This network only',
    text: html`Teammates must be on the same Wi-Fi or cable network. For those at home, start the server with
      <code>--public</code>.`,
  },
  device: {
    icon: Laptop,
    title: 'This device only',
    text: html`Nobody else can reach it. The page and its signaling server both need an address on a network.`,
  },
};

/** Another link to the same world, whose room this device joins too. */
export interface OtherLink {
  readonly key: string;
  readonly open: () => unknown;
  readonly forget: () => unknown;
}

/** Enough of a link's key to recognise it in a message, and far too little to use it. */
const SHOWN_KEY_DIGITS = 6;

function otherLinksView(links: readonly OtherLink[]): unknown {
  if (links.length === 0) return nothing;
  const row = ({ key, open, forget }: OtherLink) =>
    html`<div class="row">
      <span class="mono grow truncate">key=${key.slice(0, SHOWN_KEY_DIGITS)}…</span>
      ${button({ label: 'Switch to it', onClick: open })}${button({ label: 'Forget', onClick: forget })}
    </div>`;
  return html`<h3 class="section-title">Other links to this world</h3>
    <p class="muted">Their holders can edit it too: this device passes edits between all of them.</p>
    ${links.map(row)}`;
}

const GRANTS = {
  edit: {
    label: 'Can edit',
    name: 'room link',
    text: 'Whoever has the link can edit this world. It opens while someone who holds the world is online.',
  },
  watch: {
    label: 'Can only watch',
    name: 'watch link',
    text: 'Its holders see the land, its history and the strokes live, but no chat, comments, private markers or drafts. They cannot change anything.',
  },
};
type Grant = keyof typeof GRANTS;

export interface ShareModel {
  /** The best first. A watcher has none that can edit. */
  readonly invitations: Record<Grant, readonly { url: string; reach: keyof typeof REACHES }[]>;
  readonly replaceLink: () => unknown;
  readonly otherLinks: readonly OtherLink[];
  readonly signaling: string | undefined;
  readonly isServerDown: boolean;
  /** Takes what was typed. Gives the reason if it refuses. */
  readonly changeSignaling: (typed: string) => string | undefined;
}

/** The content of the Share dialog. */
class ShareView extends UiElement {
  static override properties = { model: { attribute: false } };
  declare model: ShareModel;
  private grant: Grant = 'edit';
  private chosenHost: string | undefined;
  private copiedUrl: string | undefined;
  private refusal: string | undefined;
  /** Once true it stays so, or the field would fold away under the user's hands. */
  private neededServer = false;

  protected override render(): TemplateResult {
    const { signaling, isServerDown } = this.model;
    const isEditor = this.model.invitations.edit.length > 0;
    const grant = isEditor ? this.grant : 'watch';
    const invitations = this.model.invitations[grant];
    const hostOf = (url: string) => url.replace(/\/?#.*/, '');
    const { url, reach } = invitations.find((one) => hostOf(one.url) === this.chosenHost) ?? invitations[0];
    const { title, text, icon: picture } = REACHES[reach];
    const isCopied = this.copiedUrl === url;
    const choose = (host: string) => {
      this.chosenHost = host;
      this.requestUpdate();
    };
    const options = invitations.map((one) => ({ value: hostOf(one.url), label: hostOf(one.url) }));
    return html`<div class="stack">
      ${signaling ? nothing : notice('warning', 'Nobody can join yet. Name a signaling server below.')}
      ${isServerDown ? notice('warning', 'The signaling server does not answer. Nobody can join until it does.') : nothing}
      ${isEditor ? this.renderGrants() : nothing}
      <div class="row">
        <input
          class="input mono grow"
          aria-label=${grant === 'edit' ? 'Room link' : 'Watch link'}
          readonly
          .value=${url}
          @focus=${(event: Event) => (event.target as HTMLInputElement).select()}
        />
        ${button({
          label: isCopied ? 'Copied' : 'Copy link',
          icon: isCopied ? Check : Copy,
          kind: 'primary',
          onClick: () => this.copy(url),
        })}
      </div>
      <div class="share-reach">
        ${qrCode(url, `QR code of the ${GRANTS[grant].name}`)}
        <div class="stack">
          <strong class="row">${icon(picture)}${title}</strong>
          <p class="muted">${text}</p>
          <p class="muted">${GRANTS[grant].text}</p>
        </div>
      </div>
      ${options.length > 1 ? select({ label: 'Address', value: hostOf(url), options, onInput: choose }) : nothing}
      ${otherLinksView(this.model.otherLinks)} ${isEditor ? this.renderReplacing() : nothing}
      ${this.renderServer()}
    </div>`;
  }

  private renderGrants(): TemplateResult {
    const options = (['edit', 'watch'] as const).map((value) => ({ value, label: GRANTS[value].label }));
    const onInput = (grant: Grant) => {
      this.grant = grant;
      this.requestUpdate();
    };
    return choice({ label: 'Whoever has the link', value: this.grant, options, onInput });
  }

  private renderReplacing(): TemplateResult {
    return html`<div class="spread">
      <span class="muted">Has a link got into the wrong hands?</span>
      ${button({ label: 'Replace links…', onClick: this.model.replaceLink })}
    </div>`;
  }

  private renderServer(): TemplateResult {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      this.refusal = this.model.changeSignaling((event.target as HTMLElement).querySelector('input')!.value);
      this.requestUpdate();
    };
    this.neededServer ||= !this.model.signaling || this.model.isServerDown;
    return html`<details class="share-server" ?open=${this.neededServer}>
      <summary class="muted">Signaling server</summary>
      <form class="stack" @submit=${submit}>
        <div class="row">
          <input
            class="input mono grow"
            aria-label="Signaling address"
            placeholder="wss://jam.example.org"
            spellcheck="false"
            autocapitalize="off"
            .value=${this.model.signaling ?? ''}
          />
          <button class="button">Use this server</button>
        </div>
        ${this.refusal ? notice('error', this.refusal) : nothing}
        <p class="muted small">
          It introduces peers and cannot read their work; any <code>terrajam serve</code> will do. Everyone in
          the room must use the same one, so send the link again after a change.
        </p>
      </form>
    </details>`;
  }

  private async copy(url: string): Promise<void> {
    if (await copyText(url)) this.copiedUrl = url;
    else this.querySelector<HTMLElement>('input[readonly]')?.focus();
    this.requestUpdate();
  }
}
customElements.define('share-view', ShareView);

export const shareView = (model: ShareModel): TemplateResult =>
  html`<share-view .model=${model}></share-view>`;

/** Always dark on white: many phones cannot read an inverted code. */
export function qrCode(text: string, label: string): TemplateResult {
  const { data, size } = encode(text, { ecc: 'L', border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return html`<svg
    class="qr-code"
    viewBox="0 0 ${size} ${size}"
    role="img"
    aria-label=${label}
    shape-rendering="crispEdges"
  >
    <rect width=${size} height=${size} fill="#fff" />
    <path d=${squares.join('')} fill="#000" />
  </svg>`;
}
