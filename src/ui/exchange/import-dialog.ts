import { html, noChange, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { plural } from '../../base/plural.js';
import type { Destination, ImportForm, ImportPreview } from '../../editor/exchange/import-form.js';
import { rounded } from '../../formats/files.js';
import type { ImportOptions } from '../../formats/import/options.js';
import { MAX_RIM_CELLS } from '../../terrain/tools/import.js';
import { choice, notice, numberField, toggle } from '../kit/index.js';
import { heightFields, layerField, overrideFields, sizeField, smoothingField } from './import-fields.js';
import { inDialogWords, jobFooter } from './job.js';
import { map, type MapLayer, numberFields } from './map.js';

const DESTINATIONS = [
  { value: 'new', label: 'New world' },
  { value: 'here', label: 'This world' },
  { value: 'stamp', label: 'Stamp' },
  { value: 'paint', label: 'Paint' },
] as const;
const MODES = [
  { value: 'replace', label: 'Replace the ground' },
  { value: 'add', label: 'Add to it' },
] as const;

export const leftOutWarning = (blocks: number): string =>
  `What lies off the land, in ${plural(blocks, 'block')}, is left out.`;

function picture(form: ImportForm): unknown {
  const { preview: shown, overview } = form;
  const [width, height] =
    shown?.summary.vertices.map((vertices) => (vertices - 1) * shown.summary.cell) ?? [];
  if (!form.landsHere || !overview)
    return map(
      'The import from above',
      shown ? [{ area: [0, 0, width, height], picture: shown.picture }] : [],
    );
  const { land } = overview;
  // The frame would hold the import if that were centred, so it stays put during a drag.
  const margin = Math.max(0, width - (land[2] - land[0]), height - (land[3] - land[1])) / 2 || 0;
  const layers: MapLayer[] = [
    { area: [land[0] - margin, land[1] - margin, land[2] + margin, land[3] + margin] },
    { area: land, picture: overview.picture },
  ];
  if (shown) {
    const area = [...form.at, form.at[0] + width, form.at[1] + height] as const;
    layers.push({ area, picture: shown.picture, edge: 'chosen' }, { area: land, edge: 'dashed' });
  }
  return map('The land from above, with the import on it. Drag to place it.', layers, (_, to) =>
    form.placeCentre(to),
  );
}

function facts({ summary }: ImportPreview): unknown {
  const { format, samples, vertices, cell, heights, notes } = summary;
  const metres = vertices.map((count) => Math.round((count - 1) * cell).toLocaleString('en')).join(' × ');
  const range = heights ? `, from ${rounded(heights[0], 1)} to ${rounded(heights[1], 1)} m high` : '';
  return html`<div>${samples.join(' × ')} samples (${format}). It covers ${metres} m${range}.</div>
    <p class="exchange-lines small muted">${notes.map(inDialogWords).join('\n')}</p>`;
}

function scaleFields(form: ImportForm): unknown {
  const { destination, options, preview } = form;
  const change = (changed: ImportOptions) => form.change(changed);
  const smoothing = preview?.file.hasSteps ? smoothingField(options, change) : nothing;
  // A stamp has no scale, but a problem with the file may have to be cured by one.
  if (destination === 'stamp' && !form.problem && !options.stretch) return smoothing;
  const size = sizeField(options, preview, !!form.problem || !!form.busy, change);
  if (destination === 'paint') return [size, layerField(options, form.layers, change)];
  return [heightFields(options, preview, change), size, smoothing];
}

function placeFields(form: ImportForm, { summary }: ImportPreview): unknown {
  const { mode, rim, addBlocks } = form.placement;
  const corner = numberFields(['West edge', 'North edge'], form.at, (corner) => form.placeCorner(corner));
  if (form.destination === 'paint') return corner;
  const missing = form.missingBlocks;
  return html`
    ${corner}
    ${choice({ label: 'Heights', value: mode, options: MODES, onInput: (mode) => form.place({ mode }) })}
    ${numberField({ label: 'Blended rim', value: rim!, min: 0, max: MAX_RIM_CELLS * summary.cell, unit: 'm', onInput: (rim) => form.place({ rim }) })}
    ${
      missing > 0
        ? toggle({
            label: 'Add missing blocks',
            value: !!addBlocks,
            onInput: (addBlocks) => form.place({ addBlocks }),
          })
        : nothing
    }
    ${missing > 0 && !addBlocks ? notice('warning', leftOutWarning(missing)) : nothing}
  `;
}

/** A problem hides no control, since its message may name any of them. */
export function importDialog(form: ImportForm, onCancel: () => void): unknown {
  const { preview, problem } = form;
  const choose = (destination: Destination) => form.choose(destination);
  return html`
    <div class="exchange" ?inert=${form.isImporting}>
      <div class="stack">${picture(form)} ${preview && !problem ? facts(preview) : nothing}</div>
      <div class="stack">
        ${form.mayEdit ? choice({ label: 'Import as', value: form.destination, options: DESTINATIONS, onInput: choose }) : nothing}
        ${scaleFields(form)} ${preview && form.landsHere ? placeFields(form, preview) : nothing}
        <details ?open=${problem ? live(true) : noChange}>
          <summary>Override what was detected</summary>
          ${overrideFields(form.reading, form.options, (...changes) => form.change(...changes))}
        </details>
      </div>
    </div>
    ${jobFooter(form, { label: 'Import', isReady: form.isReady, onStart: () => form.import(), onCancel })}
  `;
}
