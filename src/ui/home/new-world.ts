import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { Dices } from 'lucide';
import { startingPicture } from '../../editor/land/shape-picture.js';
import { type Creation, HEX_CELLS } from '../../terrain/creation.js';
import type { PresetName } from '../../terrain/presets/index.js';
import {
  adoptStyles,
  button,
  canvasOf,
  choice,
  iconButton,
  numberField,
  slider,
  tiles,
  toggle,
  UiElement,
} from '../kit/index.js';

adoptStyles(css`
  .new-world {
    display: grid;
    grid-template-columns: 232px minmax(0, 1fr);
    gap: 16px;
    align-items: start;
  }
  .new-world-preview {
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
  }
  .new-world-preview canvas {
    display: block;
    width: 100%;
  }
  .new-world-hex {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: 4px 14px;
  }
  .new-world .number-field {
    flex: none;
    width: 130px;
  }
  @media (max-width: 640px) {
    .new-world {
      grid-template-columns: minmax(0, 1fr);
    }
    .new-world-preview {
      justify-self: center;
      width: 160px;
    }
  }
`);

type Hex = NonNullable<Creation['hex']>;

const PRESETS: Record<PresetName, string> = {
  island: 'Island',
  mountains: 'Mountains',
  hills: 'Hills',
  canyon: 'Canyon',
  flat: 'Flat',
};
const SIZES = [
  { value: 2, label: '256 m' },
  { value: 4, label: '512 m' },
  { value: 8, label: '1 km' },
  { value: 16, label: '2 km' },
];
const PREVIEW_PIXELS = 256;
const THUMBNAIL_PIXELS = 86;
const MAX_SEED = 2 ** 32 - 1;
const FIRST_HEX = { size: 14, step: 5, irregularity: 0 };

/** Short enough to tell a teammate. */
const randomSeed = () => Math.floor(Math.random() * 100_000);

/** The picture is drawn after the frame that asks for it, so that the controls answer first. */
const pictureOf = (creation: Creation, pixels: number) =>
  guard([JSON.stringify(creation)], () =>
    until(
      new Promise((resolve) => setTimeout(resolve))
        .then(() => startingPicture(creation, pixels))
        .then(canvasOf),
    ),
  );

/** Chooses the land that a world starts with, and shows it from above. */
class NewWorld extends UiElement {
  static override properties = {
    create: { attribute: false },
    creation: { state: true },
    sliding: { state: true },
  };
  declare create: (creation: Creation) => void;
  private creation: Creation = {
    blocks: [4, 4],
    cell: 1,
    preset: 'island',
    seed: randomSeed(),
    hex: undefined,
  };
  /** The value under a held slider. The picture is too slow to follow it. */
  private sliding: Partial<Hex> = {};

  protected override render(): TemplateResult {
    const { creation } = this;
    const { preset, blocks, seed, hex } = creation;
    const options = (Object.keys(PRESETS) as PresetName[]).map((value) => ({
      value,
      label: PRESETS[value],
      face: pictureOf({ ...creation, blocks: [4, 4], hex: undefined, preset: value }, THUMBNAIL_PIXELS),
    }));
    return html`<div class="new-world">
      <div class="new-world-preview" role="img" aria-label="The new world from above">
        ${pictureOf(creation, PREVIEW_PIXELS)}
      </div>
      <div class="stack">
        ${tiles({ label: 'Starting land', value: preset, options, columns: options.length, aspect: 1.5, onInput: (preset) => this.change({ preset }) })}
        ${choice({ label: 'Size', value: blocks[0], options: SIZES, onInput: (side) => this.change({ blocks: [side, side] }) })}
        ${toggle({ label: 'Hex map', value: hex !== undefined, description: 'Terraced hexagons at whole-number levels, for strategy games.', onInput: (isHex) => this.change({ hex: isHex ? FIRST_HEX : undefined }) })}
        ${hex ? this.renderHex(hex) : nothing}
        <div class="spread">
          <div class="row">
            ${numberField({ label: 'Seed', value: seed, min: 0, max: MAX_SEED, step: 1, onInput: (seed) => this.change({ seed }) })}
            ${iconButton({ label: 'Another seed', icon: Dices, onClick: () => this.change({ seed: randomSeed() }) })}
          </div>
          ${button({ label: 'Create world', kind: 'primary', onClick: () => this.create(creation) })}
        </div>
      </div>
    </div>`;
  }

  private renderHex(hex: Hex): TemplateResult {
    const field = (name: keyof typeof hex) => ({
      value: this.sliding[name] ?? hex[name],
      onInput: (value: number) => (this.sliding = { [name]: value }),
      onChange: (value: number) => this.change({ hex: { ...hex, [name]: value } }),
    });
    return html`<div class="new-world-hex">
      ${slider({ label: 'Hex size', min: HEX_CELLS.min, max: 40, step: 1, unit: 'm', ...field('size') })}
      ${slider({ label: 'Step height', min: 0.25, max: 12, step: 0.25, unit: 'm', ...field('step') })}
      ${slider({ label: 'Irregularity', min: 0, max: 1, step: 0.05, ...field('irregularity') })}
    </div>`;
  }

  private change(fields: Partial<Creation>): void {
    this.creation = { ...this.creation, ...fields };
    this.sliding = {};
  }
}
customElements.define('new-world', NewWorld);

export const newWorld = (create: (creation: Creation) => void): TemplateResult =>
  html`<new-world .create=${create}></new-world>`;
