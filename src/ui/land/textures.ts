/** The layer panel's sections for a layer's texture and for the colour map. */
import { css, html, nothing } from 'lit';
import { ImagePlus, Maximize, Trash2 } from 'lucide';
import type { Pixels } from '../../objects/types.js';
import { PICTURE_ROLES, type PictureRole, ROLE_LABELS, TEXTURE_SIZES } from '../../terrain/paint/pictures.js';
import {
  adoptStyles,
  button,
  fileDrop,
  iconButton,
  lazyPicture,
  notice,
  select,
  slider,
} from '../kit/index.js';
import { colorRow, layerSection, type SliderValue, type TriedColor } from './panels.js';

adoptStyles(css`
  .texture-section {
    gap: 8px;
  }
  .texture-thumbnail {
    flex: none;
    width: 56px;
    height: 56px;
    overflow: hidden;
    border-radius: var(--radius-small);
  }
  .texture-thumbnail > canvas {
    width: 100%;
  }
  /* White leaves a picture as it is, so a tint shows as it does on the land. */
  :is(.texture-thumbnail, .layer-tiles .tile-face) > canvas {
    mix-blend-mode: multiply;
  }
  .texture-roles,
  .texture-roles > .field {
    gap: 3px;
  }
  /* Names differ at their ends, so a long one loses its start. */
  .texture-roles .field-label {
    overflow: hidden;
    direction: rtl;
    font-size: 11px;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .texture-roles .field-label::before {
    content: '\\200e';
  }
  .texture-section p {
    overflow-wrap: anywhere;
  }
`);

const ROLE_OPTIONS = PICTURE_ROLES.map((value) => ({ value, label: ROLE_LABELS[value] }));
const USUAL_SIZES = { min: 0.5, max: 50 };

/** A layer's small picture, for a box whose background is its tint. */
export const thumbnailOf = (pixels: Pixels | undefined): unknown =>
  pixels ? lazyPicture(pixels, () => Promise.resolve(pixels)) : nothing;

interface FileActions {
  readonly onChoose: () => unknown;
  readonly onFiles: (files: File[]) => unknown;
  readonly onRemove: () => unknown;
}

/** Why pictures do not show yet, or at all. */
export interface PictureState {
  readonly isAwaited: boolean;
  readonly fault?: string;
}

const stateNotice = ({ isAwaited, fault }: PictureState): unknown =>
  fault
    ? notice('error', fault)
    : isAwaited
      ? notice('info', 'Waiting for a peer who has the pictures.')
      : nothing;

export interface TextureSection extends FileActions {
  readonly pictures: readonly { readonly name?: string; readonly role: PictureRole }[];
  readonly state: PictureState;
  readonly thumbnail?: Pixels;
  /** The colour behind the thumbnail, or in its place. */
  readonly background: string;
  readonly size: SliderValue;
  readonly tint: TriedColor;
  /** What was assumed and left aside when the pictures were read. */
  readonly notes: readonly string[];
  readonly onRole: (picture: number, role: PictureRole) => unknown;
}

export function textureSection(section: TextureSection): unknown {
  const { pictures, notes, onChoose, onRole } = section;
  const isOwn = pictures.length > 0;
  const head = isOwn
    ? html`<div class="row">
        <div class="texture-thumbnail" style="background: ${section.background}">
          ${thumbnailOf(section.thumbnail)}
        </div>
        <span class="grow"></span>
        ${iconButton({ label: 'Choose pictures…', icon: ImagePlus, onClick: onChoose })}
        ${iconButton({ label: 'Remove texture', icon: Trash2, onClick: section.onRemove })}
      </div>`
    : html`${button({ label: 'Choose pictures…', icon: ImagePlus, onClick: onChoose })}
        <p class="small muted">Or drop pictures, a folder or a zip on any layer.</p>`;
  const roles = pictures.map(({ name, role }, index) =>
    select({
      label: name || `Picture ${index + 1}`,
      description: name,
      value: role,
      options: ROLE_OPTIONS,
      onInput: (role) => onRole(index, role),
    }),
  );
  const content = html`<div class="stack texture-section" ${fileDrop(section.onFiles)}>
    ${head}${stateNotice(section.state)}
    ${slider({ label: 'Repeats every', unit: 'm', log: true, ...TEXTURE_SIZES, slides: USUAL_SIZES, ...section.size })}
    ${colorRow('Tint', section.tint)}
    <div class="stack texture-roles">${roles}</div>
    ${notes.map((note) => html`<p class="small muted">${note}</p>`)}
  </div>`;
  return layerSection('Texture', isOwn ? 'Own' : 'Built in', content, { open: isOwn });
}

export interface ColorMapSection extends FileActions {
  /** Undefined if the world has none. */
  readonly map?: { readonly name?: string; readonly strength: SliderValue };
  readonly state: PictureState;
  readonly onFit: () => unknown;
}

export function colorMapSection({
  map,
  state,
  onChoose,
  onFiles,
  onFit,
  onRemove,
}: ColorMapSection): unknown {
  const choose = { label: 'Choose a colour map…', icon: ImagePlus, onClick: onChoose };
  const controls = map
    ? html`<p class="small muted">${map.name}</p>
        ${stateNotice(state)}
        ${slider({ label: 'Map strength', min: 0, max: 100, step: 1, unit: '%', ...map.strength })}
        <div class="row">
          ${iconButton(choose)}${iconButton({ label: 'Fit to the land', icon: Maximize, onClick: onFit })}
          ${iconButton({ label: 'Remove colour map', icon: Trash2, onClick: onRemove })}
        </div>`
    : html`${button(choose)}
        <p class="small muted">One picture over all the land and every layer, with north at the top.</p>`;
  const content = html`<div class="stack texture-section" ${fileDrop(onFiles)}>${controls}</div>`;
  return layerSection('Colour map', map ? 'On' : 'None', content);
}

/** Wraps the layers' tiles, so that their thumbnails take their tints. */
export const layerTiles = (tiles: unknown): unknown => html`<div class="layer-tiles">${tiles}</div>`;
