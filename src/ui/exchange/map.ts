/** The picture and the layout that the import and export dialogs share. */
import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { adoptStyles, canvasOf, numberField } from '../kit/index.js';

adoptStyles(css`
  /* A fixed height keeps the controls in place while previews and notes come and go. */
  .exchange-dialog {
    height: 700px;
  }
  .exchange-dialog > .card-body {
    flex: 1;
  }
  .exchange {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    grid-template-rows: auto 1fr;
    gap: 6px 20px;
    align-items: start;
  }
  /* The fields stand beside the picture and whatever follows them. */
  .exchange > :nth-child(2) {
    grid-row: span 2;
  }
  @media (max-width: 640px) {
    .exchange {
      display: flex;
      flex-direction: column;
      align-items: stretch;
      gap: 16px;
    }
  }
  .exchange details > summary {
    padding: 4px 0;
    color: var(--text-muted);
    cursor: pointer;
  }
  .exchange-pair {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 6px 14px;
  }
  .exchange-lines {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
  }
  .exchange-footer {
    position: sticky;
    bottom: -20px;
    margin-block: auto -20px;
    padding: 10px 0 16px;
    background: var(--surface-solid);
  }
  .exchange-map {
    position: relative;
    width: min(100%, 44dvh);
    margin-inline: auto;
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    user-select: none;
  }
  .exchange-map.draggable {
    cursor: crosshair;
    touch-action: none;
  }
  .exchange-map > * {
    position: absolute;
    pointer-events: none;
  }
  .exchange-map canvas {
    display: block;
    width: 100%;
    height: 100%;
  }
  .exchange-map .dashed {
    outline: 1px dashed #fff;
  }
  .exchange-map .chosen {
    outline: 2px solid var(--accent);
    box-shadow: 0 0 0 100vmax rgb(8 10 14 / 0.4);
  }
  .exchange-map .north {
    top: 7%;
    right: 8%;
    color: #fff;
    text-shadow: 0 0 3px #000;
  }
`);

type Rectangle = readonly [west: number, north: number, east: number, south: number];
type Point = readonly [x: number, z: number];

export interface MapLayer {
  readonly area: Rectangle;
  readonly picture?: { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> };
  /** `chosen` also dims all around it. */
  readonly edge?: 'chosen' | 'dashed';
}

/** Layers seen from above, framed on the first. `onDrag` is given where a drag began and where it is. */
export function map(
  label: string,
  layers: readonly MapLayer[],
  onDrag?: (from: Point, to: Point, isDone: boolean) => void,
) {
  const [west, north, east, south] = layers[0]?.area ?? [0, 0, 1, 1];
  const side = Math.max(east - west, south - north) * (onDrag ? 1.12 : 1);
  const [left, top] = [(west + east - side) / 2, (north + south - side) / 2];
  const percent = (metres: number) => `${(100 * metres) / side}%`;

  const onPointerDown = (down: PointerEvent) => {
    const element = down.currentTarget as HTMLElement;
    const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
      const box = element.getBoundingClientRect();
      return [
        left + (side * (clientX - box.left)) / box.width,
        top + (side * (clientY - box.top)) / box.height,
      ];
    };
    const from = pointOf(down);
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => onDrag?.(from, pointOf(event), false);
    element.onpointerup = (event) => onDrag?.(from, pointOf(event), true);
    element.onlostpointercapture = () => (element.onpointermove = element.onpointerup = null);
  };
  const layer = ({ area, picture, edge }: MapLayer) =>
    html`<div
      class=${edge ?? ''}
      style="left: ${percent(area[0] - left)}; top: ${percent(area[1] - top)}; width: ${percent(area[2] - area[0])}; height: ${percent(area[3] - area[1])}"
    >
      ${guard([picture], () => (picture ? canvasOf(picture) : nothing))}
    </div>`;
  return html`<div
    class="exchange-map ${onDrag ? 'draggable' : ''}"
    role="img"
    aria-label=${label}
    @pointerdown=${onPointerDown}
  >
    ${layers.map(layer)}<span class="north small">N ↑</span>
  </div>`;
}

/** A field for each entry of a list of numbers, two to a row. */
export function numberFields<T extends readonly number[]>(
  labels: readonly string[],
  values: T,
  onInput: (values: T) => unknown,
  unit = 'm',
): TemplateResult {
  const field = (label: string, i: number) =>
    numberField({
      label,
      value: values[i],
      unit,
      onInput: (value) => onInput(values.with(i, value) as unknown as T),
    });
  return html`<div class="exchange-pair">${labels.map(field)}</div>`;
}
