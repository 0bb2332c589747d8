/** The models to choose from, each with a small picture. */
import { css, html, svg } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Package, Upload } from 'lucide';
import { cross, dot, type Triple, tripleAt, unit } from '../../base/vectors.js';
import { builtInMesh } from '../../objects/built-in.js';
import { type BuiltInModel, isBuiltIn } from '../../objects/models.js';
import { adoptStyles, button, icon } from '../kit/index.js';

adoptStyles(css`
  .model-palette {
    display: grid;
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
  .model-palette svg {
    width: 28px;
    height: 28px;
  }
  .model-palette span {
    max-width: 100%;
  }
`);

const TO_EYE = unit([0.6, 0.42, 1]);
const RIGHT = unit(cross([0, 1, 0], TO_EYE));
const DOWN = cross(RIGHT, TO_EYE);
const TO_SUN = unit([-0.4, 0.8, 0.6]);

/** The model's triangles, far ones first. */
function picture(model: BuiltInModel) {
  const { positions, normals, colors } = builtInMesh(model);
  const faces = Array.from({ length: positions.length / 9 }, (_, face) => ({
    corners: [0, 3, 6].map((offset) => tripleAt(positions, 9 * face + offset)),
    normal: tripleAt(normals, 9 * face),
    color: tripleAt(colors, 9 * face + 6),
  })).filter(({ normal }) => dot(normal, TO_EYE) > 0);
  const depthOf = ({ corners }: (typeof faces)[number]) =>
    corners.reduce((sum, corner) => sum + dot(corner, TO_EYE), 0);
  const span = (axis: Triple) => {
    const values = faces.flatMap(({ corners }) => corners.map((corner) => dot(corner, axis)));
    return [Math.min(...values), Math.max(...values) - Math.min(...values)];
  };
  const [[left, width], [top, height]] = [span(RIGHT), span(DOWN)];
  const polygons = faces
    .sort((a, b) => depthOf(a) - depthOf(b))
    .map(({ corners, normal, color }) => {
      const fill = `rgb(${color.map((light) => Math.round(255 * Math.sqrt(light * (0.55 + Math.max(0, dot(normal, TO_SUN)))))).join()})`;
      const points = corners.map((corner) => `${dot(corner, RIGHT)},${dot(corner, DOWN)}`).join(' ');
      return svg`<polygon points=${points} fill=${fill} stroke=${fill} stroke-width=${height / 80} stroke-linejoin="round" />`;
    });
  return html`<svg viewBox="${left} ${top} ${width} ${height}" aria-hidden="true">${polygons}</svg>`;
}

export interface Palette {
  readonly models: readonly { readonly model: string; readonly name: string }[];
  readonly chosen: readonly string[];
  readonly onPick: (model: string) => void;
  readonly onImport?: () => unknown;
}

export function palette({ models, chosen, onPick, onImport }: Palette): unknown {
  const entry = ({ model, name }: Palette['models'][number]) =>
    html`<button
      type="button"
      aria-label=${name}
      data-tip=${name}
      aria-pressed=${chosen.includes(model)}
      @click=${() => onPick(model)}
    >
      ${guard([model], () => (isBuiltIn(model) ? picture(model) : icon(Package)))}<span class="truncate"
        >${name}</span
      >
    </button>`;
  return html`<div class="model-palette" role="group" aria-label="Models">${models.map(entry)}</div>
    ${onImport && button({ label: 'Add a model…', icon: Upload, onClick: onImport })}`;
}
