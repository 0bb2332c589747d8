/** Text that stands over the land: the markers' names, and tags in someone's colour. */
import { css, html } from 'lit';
import { EyeOff, Flag } from 'lucide';
import { adoptStyles, authorStyle, icon } from '../kit/index.js';
import { stacked } from './stacking.js';

adoptStyles(css`
  .name-tag,
  .marker-label {
    position: absolute;
    top: 0;
    left: 0;
    font-weight: 600;
    translate: -50% -100%;
  }
  .name-tag {
    max-width: 180px;
    padding: 1px 8px;
    border-radius: 10px;
    box-shadow: 0 1px 4px rgb(0 0 0 / 0.35);
    font-size: 12px;
  }
  .marker-label {
    display: flex;
    max-width: 160px;
    align-items: center;
    gap: 4px;
    padding: 1px 7px 1px 5px;
    border-radius: 6px;
    background: rgb(16 20 26 / 0.78);
    font-size: 11px;
  }
  .marker-label.selected {
    outline: 2px solid var(--accent);
  }
  .marker-label .icon {
    width: 12px;
    height: 12px;
    color: var(--author);
  }
`);

export interface Label {
  readonly name: string;
  readonly color: string;
  /** A marker's label keeps its place. Any other is a tag, and gives way. */
  readonly marker?: { readonly id: string; readonly isPrivate: boolean; readonly isSelected: boolean };
}

/** What it names is at (x, y), in CSS pixels. */
type Placed = Label & { readonly x: number; readonly y: number };

/** The width is a generous guess, since measuring would cost a layout in every frame. */
function boxOf(label: Placed) {
  const { name, marker, y } = label;
  return { ...label, y: y - (marker ? 2 : 10), width: Math.min(180, 8 * name.length + (marker ? 28 : 16)) };
}

function renderLabel({ name, color, marker, x, y }: Placed): unknown {
  const place = `transform: translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  if (!marker)
    return html`<div class="name-tag truncate" style="${authorStyle(color)}; ${place}">${name}</div>`;
  return html`<div
    class="marker-label ${marker.isSelected ? 'selected' : ''}"
    data-id=${marker.id}
    style="--author: ${color}; ${place}"
  >
    ${icon(marker.isPrivate ? EyeOff : Flag)}<span class="truncate">${name}</span>
  </div>`;
}

export function labelLayer(labels: readonly Placed[]): unknown {
  const boxes = labels.map(boxOf);
  const [markers, tags] = [boxes.filter(({ marker }) => marker), boxes.filter(({ marker }) => !marker)];
  return [markers.map(renderLabel), stacked(tags, markers).map(renderLabel)];
}

/** The id of the marker whose label is on top at a point of the window. Labels take no input, so that drags pass through them. */
export function markerLabelAt(layer: Element, x: number, y: number): string | undefined {
  return [...layer.querySelectorAll<HTMLElement>('.marker-label')].findLast((label) => {
    const { left, top, right, bottom } = label.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  })?.dataset.id;
}
