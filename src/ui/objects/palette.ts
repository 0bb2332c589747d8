/** The models to choose from, each with a small picture. */
import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { until } from 'lit/directives/until.js';
import { FolderPlus, Package, Upload } from 'lucide';
import { entryOf } from '../../base/collections.js';
import { builtInMesh } from '../../objects/built-in.js';
import { isBuiltIn } from '../../objects/models.js';
import { pictureOfParts } from '../../objects/picture.js';
import type { Pixels } from '../../objects/types.js';
import { adoptStyles, button, canvasOf, icon, iconButton, UiElement } from '../kit/index.js';

adoptStyles(css`
  model-palette {
    display: contents;
  }
  .model-palette {
    display: grid;
    flex: none;
    max-height: 216px;
    overflow-y: auto;
    grid-template-columns: repeat(auto-fill, minmax(44px, 1fr));
    gap: 4px;
  }
  .model-palette button {
    display: grid;
    min-width: 0;
    justify-items: center;
    padding: 3px 2px 1px;
    border: 0;
    border-radius: var(--radius-small);
    background: var(--surface-raised);
    font-size: 10px;
    cursor: pointer;
  }
  .model-palette button:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  .model-palette button[aria-pressed='true'] {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .model-palette :is(svg, canvas) {
    width: var(--picture, 28px);
    height: var(--picture, 28px);
  }
  .model-palette.with-kit {
    --picture: 44px;
    grid-template-columns: repeat(auto-fill, minmax(54px, 1fr));
  }
  .model-palette span {
    max-width: 100%;
  }
`);

/** A palette of more models than this has larger pictures, and a search. */
const FEW_MODELS = 16;

interface Offer {
  readonly model: string;
  readonly name: string;
  /** Of an imported model. */
  readonly picture?: () => Promise<Pixels | undefined>;
}

export interface Palette {
  readonly models: readonly Offer[];
  readonly chosen: readonly string[];
  readonly onPick: (model: string) => void;
  readonly onImport?: () => unknown;
  readonly onImportFolder?: () => unknown;
}

const builtInPictures = new Map<string, Pixels>();

function pictureOf({ model, picture }: Offer): unknown {
  if (isBuiltIn(model))
    return canvasOf(entryOf(builtInPictures, model, () => pictureOfParts([builtInMesh(model)])));
  return until(
    picture?.().then((pixels) => (pixels ? canvasOf(pixels) : icon(Package))),
    icon(Package),
  );
}

class ModelPalette extends UiElement {
  static override properties = { palette: { attribute: false } };
  declare palette: Palette;
  private query = '';
  private revealed?: string;

  override render(): unknown {
    const { models, chosen, onPick } = this.palette;
    const hasKit = models.length > FEW_MODELS;
    const words = hasKit ? this.query.toLowerCase().split(/\s+/) : [];
    const found = models.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    const onSearch = ({ target }: Event) => {
      this.query = (target as HTMLInputElement).value;
      this.requestUpdate();
    };
    const entry = (offer: Offer) =>
      html`<button
        type="button"
        aria-label=${offer.name}
        data-tip=${offer.name}
        aria-pressed=${chosen.includes(offer.model)}
        @click=${() => onPick(offer.model)}
      >
        ${guard([offer.model], () => pictureOf(offer))}<span class="truncate">${offer.name}</span>
      </button>`;
    return html`<input
        class="input"
        type="search"
        aria-label="Find a model"
        placeholder="Find a model"
        ?hidden=${!hasKit}
        @input=${onSearch}
      />
      <div class="model-palette ${hasKit ? 'with-kit' : ''}" role="group" aria-label="Models">
        ${repeat(found, ({ model }) => model, entry)}
      </div>`;
  }

  /** A kit that was just added lies below the built-in models. */
  override updated(): void {
    const chosen = this.palette.chosen.at(0);
    const button = this.querySelector<HTMLElement>('[aria-pressed=true]');
    if (chosen !== this.revealed && this.palette.chosen.length === 1)
      button?.scrollIntoView({ block: 'nearest' });
    this.revealed = chosen;
  }
}
customElements.define('model-palette', ModelPalette);

export function palette(palette: Palette): unknown {
  const { onImport, onImportFolder } = palette;
  const imports = () =>
    html`<div class="row">
      <div class="grow stack">
        ${onImport && button({ label: 'Add a model…', icon: Upload, onClick: onImport })}
      </div>
      ${onImportFolder && iconButton({ label: 'Add a folder of models…', icon: FolderPlus, onClick: onImportFolder })}
    </div>`;
  return html`<model-palette .palette=${palette}></model-palette>${onImport ? imports() : nothing}`;
}
