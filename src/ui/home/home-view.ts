import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { CopyPlus, Download, FolderOpen, Landmark, Mountain, Pencil, Trash2 } from 'lucide';
import type { Creation } from '../../terrain/creation.js';
import { button, emptyState, icon, iconButton, notice, timeAgo, UiElement } from '../kit/index.js';
import './home-styles.js';
import { newWorld } from './new-world.js';

export interface WorldCard {
  readonly id: string;
  readonly name: string;
  readonly thumbnail?: string;
  readonly openedAt: number;
  readonly isWatched?: boolean;
}

export interface HomeModel {
  readonly worlds: readonly WorldCard[];
  readonly openId: string;
  /** How safe the stored worlds are, if there is cause for care. */
  readonly warning?: string;
  readonly create: (creation: Creation) => void;
  readonly examples: readonly { readonly label: string; readonly open: () => void }[];
  readonly open: (world: WorldCard) => void;
  readonly rename: (world: WorldCard, name: string) => void;
  readonly duplicate: (world: WorldCard) => void;
  readonly saveFile: (world: WorldCard) => void;
  readonly remove: (world: WorldCard) => void;
  readonly openFile: () => void;
  readonly join: (link: string) => void;
}

/** Leaves out the second click of a double click. */
const onSingle = (act: () => void) => (event: MouseEvent) => event.detail < 2 && act();

/** This device's worlds, and the ways to get another. */
class HomeView extends UiElement {
  static override properties = {
    model: { attribute: false },
    renamingId: { state: true },
  };
  declare model: HomeModel;
  private renamingId: string | undefined;

  protected override render(): TemplateResult {
    const { worlds, warning, create, examples, openFile } = this.model;
    const cards = repeat(
      worlds,
      ({ id }) => id,
      (world) => this.renderWorld(world),
    );
    return html`<div class="home stack">
      <div class="spread">
        <h3 class="section-title">New world</h3>
        <div class="row">
          ${examples.map(({ label, open }) => button({ label, icon: Landmark, onClick: onSingle(open) }))}
        </div>
      </div>
      ${newWorld(create)}
      <h3 class="section-title">On this device</h3>
      ${
        worlds.length > 0
          ? html`<ul class="home-grid">
              ${cards}
            </ul>`
          : emptyState(Mountain, 'No stored worlds', 'Every world that you open is listed here.')
      }
      ${warning ? notice('info', warning) : nothing}
      <div class="spread home-footer">
        ${this.renderJoin()}${button({ label: 'Open a world file…', icon: FolderOpen, onClick: openFile })}
      </div>
    </div>`;
  }

  private renderJoin(): TemplateResult {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      this.model.join((event.target as HTMLElement).querySelector('input')!.value);
    };
    return html`<form class="row home-join" @submit=${submit}>
      <input
        class="input grow"
        aria-label="A teammate's link"
        placeholder="Paste a teammate's link"
        required
      />
      <button class="button">Join</button>
    </form>`;
  }

  private renderWorld(world: WorldCard): TemplateResult {
    const { open, duplicate, saveFile, remove, openId } = this.model;
    const { id, name, thumbnail, openedAt, isWatched } = world;
    const isRenaming = this.renamingId === id;
    const caption = html`<span class="home-caption">
      <strong class="truncate">${name}</strong>
      <span class="muted small"
        >${isWatched ? 'Watch only · ' : ''}${id === openId ? 'Open now' : `Opened ${timeAgo(openedAt)}`}</span
      >
    </span>`;
    return html`<li class="home-card">
      <button
        type="button"
        class="home-open"
        aria-label=${isRenaming ? name : nothing}
        @click=${() => open(world)}
      >
        ${
          thumbnail
            ? html`<img class="home-picture" alt="" src=${thumbnail} />`
            : html`<span class="home-picture">${icon(Mountain)}</span>`
        }
        ${isRenaming ? nothing : caption}
      </button>
      ${isRenaming ? this.renderNameField(world) : nothing}
      <div class="home-card-actions">
        ${isWatched ? nothing : iconButton({ label: `Rename ${name}`, icon: Pencil, onClick: () => this.startRenaming(id) })}
        ${iconButton({ label: `Duplicate ${name}`, description: 'A copy in a new room', icon: CopyPlus, onClick: onSingle(() => duplicate(world)) })}
        ${iconButton({ label: `Save ${name} as a file`, icon: Download, onClick: onSingle(() => saveFile(world)) })}
        ${iconButton({ label: `Delete ${name}`, icon: Trash2, onClick: onSingle(() => remove(world)) })}
      </div>
    </li>`;
  }

  private async startRenaming(id: string): Promise<void> {
    this.renamingId = id;
    await this.updateComplete;
    const field = this.querySelector<HTMLInputElement>('.home-card .input');
    field?.focus();
    field?.select();
  }

  private renderNameField(world: WorldCard): TemplateResult {
    const finish = (event: Event) => {
      const name = (event.target as HTMLInputElement).value.trim();
      this.renamingId = undefined;
      if (name !== '' && name !== world.name) this.model.rename(world, name);
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      const field = event.target as HTMLInputElement;
      // Esc would otherwise close the whole dialog.
      event.preventDefault();
      if (event.key === 'Escape') field.value = world.name;
      field.closest('li')?.querySelector<HTMLElement>('.icon-button')?.focus();
    };
    return html`<div class="home-caption">
      <input class="input" aria-label="World name" .value=${world.name} @keydown=${onKey} @blur=${finish} />
    </div>`;
  }
}
customElements.define('home-view', HomeView);

export const homeView = (model: HomeModel): TemplateResult => html`<home-view .model=${model}></home-view>`;
