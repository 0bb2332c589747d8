/** Measurements as text. */
import { css, html, nothing } from 'lit';
import type { Measurement, Obstacle } from '../../editor/ruler.js';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .cursor-reading {
    max-width: 520px;
    gap: 12px;
    padding: 2px 10px;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    pointer-events: none;
  }
  .ruler-reading {
    margin: 0;
    gap: 4px;
    font-variant-numeric: tabular-nums;
  }
  .ruler-reading dd {
    margin: 0;
  }
`);

/** Adding zero keeps "-0.0" away. */
const fixed = (value: number, decimals = 1) => (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
export const metres = (value: number): string => `${fixed(value, Math.abs(value) < 10 ? 2 : 1)} m`;

export interface CursorReading {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly slope: number;
  /** The object under the pointer, and its author. */
  readonly thing?: string;
}

export function cursorReading(reading: CursorReading | undefined): unknown {
  if (!reading) return nothing;
  const part = (name: string, value: string) =>
    html`<span><span class="muted">${name}</span> ${value}</span>`;
  const { x, y, z, slope, thing } = reading;
  return html`<div class="surface row cursor-reading">
    ${part('x', fixed(x))}${part('z', fixed(z))}${part('height', `${fixed(y)} m`)}${part('slope', `${fixed(slope, 0)}°`)}
    ${thing && html`<span class="truncate">${thing}</span>`}
  </div>`;
}

interface Walking {
  /** Metres a second. */
  readonly speed: number;
  readonly maxSlope: number;
  readonly obstacle: Obstacle | undefined;
}

export function rulerReading(
  measurement: Measurement | undefined,
  { speed, maxSlope, obstacle }: Walking,
): unknown {
  if (!measurement) return html`<p class="small muted">Drag from one place to another.</p>`;
  const { straight, level, overGround, rise, slope, steepest } = measurement;
  const reasons = { edge: 'leaves the land', slope: `over ${maxSlope}°`, sea: 'under the sea' };
  const rows = [
    ['Straight', metres(straight)],
    ['On the map', metres(level)],
    ['Over the ground', metres(overGround)],
    ['Rise', metres(rise)],
    ['End to end', `${fixed(slope)}°`],
    ['Steepest ground', `${fixed(steepest)}°`],
    ['Walkable', obstacle ? `No: ${reasons[obstacle]}` : 'Yes'],
    ...(obstacle ? [] : [[`Walk at ${speed} m/s`, `${fixed(level / speed)} s`]]),
  ];
  return html`<dl class="stack ruler-reading">
    ${rows.map(
      ([name, value]) =>
        html`<div class="spread">
          <dt class="muted">${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}
