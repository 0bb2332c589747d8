import { css, html, type TemplateResult } from 'lit';
import { adoptStyles, formatBytes } from '../kit/index.js';

export interface ViewFigures {
  readonly frameMs: number;
  readonly scriptMs: number;
  readonly triangles: number;
  readonly drawCalls: number;
  readonly patches: number;
  readonly memoryBytes: number;
  readonly quality: string;
  /** The share of the full resolution that a moving picture has. */
  readonly movingScale: number;
}

export interface EngineFigures {
  readonly replayMs: number;
  readonly tilesReplayed: number;
  readonly memoryBytes: number;
}

adoptStyles(css`
  .statistics dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 2px 16px;
    min-width: 220px;
    margin: 0;
    padding: 10px 12px;
    font-variant-numeric: tabular-nums;
  }
  .statistics dd {
    margin: 0;
    text-align: right;
  }
`);

const count = (value: number): string => value.toLocaleString('en');
const time = (ms: number): string => `${ms < 100 ? ms.toFixed(1) : count(Math.round(ms))} ms`;

export function statisticsTable(view: ViewFigures, engine: EngineFigures): TemplateResult {
  const moving = view.movingScale < 1 ? `, ${Math.round(100 * view.movingScale)}% when moving` : '';
  const rows = [
    ['Frame time', time(view.frameMs)],
    ['Script time', time(view.scriptMs)],
    ['Triangles', count(view.triangles)],
    ['Draw calls', count(view.drawCalls)],
    ['Patches loaded', count(view.patches)],
    ['Replay time', time(engine.replayMs)],
    ['Tiles replayed', count(engine.tilesReplayed)],
    ['Engine memory', formatBytes(engine.memoryBytes)],
    ['View memory', formatBytes(view.memoryBytes)],
    ['Quality', view.quality + moving],
  ];
  return html`<section class="statistics surface small" aria-label="Statistics">
    <dl>
      ${rows.map(
        ([name, value]) =>
          html`<dt class="muted">${name}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
  </section>`;
}
