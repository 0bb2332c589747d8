import { html, nothing } from 'lit';
import { Copy, FolderSync, Scan } from 'lucide';
import type { ExportForm } from '../../editor/exchange/export-form.js';
import type { Framing } from '../../formats/export-scene.js';
import {
  isPreset,
  PLAIN_FORMATS,
  PRESETS,
  type Target,
  TEXTURE_SIZES,
} from '../../formats/export/options.js';
import { button, choice, notice, numberField, select, toggle } from '../kit/index.js';
import { jobFooter } from './job.js';
import { map, numberFields } from './map.js';

export const TARGETS = Object.entries({ ...PRESETS, ...PLAIN_FORMATS }).map(([value, label]) => ({
  value: value as Target,
  label,
}));
const TERRAIN_SYSTEMS: readonly Target[] = ['unity', 'unreal', 'terrain3d', 'hterrain'];
const MESHES: readonly Target[] = ['godot', 'gltf', 'glb', 'obj'];
const GLBS: readonly Target[] = ['godot', 'gltf', 'glb'];
const SIZES = [
  { value: undefined, label: 'Automatic' },
  ...TEXTURE_SIZES.map((value) => ({ value, label: `${value} texels along 4 blocks` })),
];
const WITH_CODES: readonly Target[] = ['unity', 'unreal', 'hterrain', 'png', 'r16'];

export const NOT_THE_PREVIEW =
  'This is the world as it is now, not the preview or draft that the view shows.';

export interface ExportActions {
  /** Whether the view shows a preview that cannot be exported. */
  readonly isPreviewing: boolean;
  readonly onCopy: (instructions: string) => unknown;
  readonly onLink: () => unknown;
  readonly onCancel: () => void;
}

function pinField(form: ExportForm): unknown {
  if (form.isPinned) return html`<p class="small muted">These are pinned, so everyone's exports line up.</p>`;
  if (!form.mayEdit) return nothing;
  return toggle({
    label: form.leavesPins
      ? "Replace everyone's pins with these"
      : "Pin these, so that everyone's exports line up",
    value: form.pins,
    onInput: (pins) => form.setPins(pins),
  });
}

function fields(form: ExportForm, framing: Required<Framing>): unknown {
  const { target, options } = form;
  const fits = [
    { value: 'pad', label: 'Pad: keep every vertex' },
    { value: 'resample', label: 'Resample' },
  ] as const;
  const versions = form.versions.map(({ id, name }) => ({ value: id, label: name }));
  return html`
    ${select({ label: 'For', value: target, options: TARGETS, onInput: (target) => form.chooseTarget(target) })}
    ${
      versions.length > 0
        ? select({
            label: 'Version',
            value: form.version,
            options: [{ value: undefined, label: 'Now' }, ...versions],
            onInput: (id) => form.load(id),
          })
        : nothing
    }
    ${
      TERRAIN_SYSTEMS.includes(target)
        ? choice({
            label: "To reach the engine's size",
            value: options.fit,
            options: fits,
            onInput: (fit) => form.change({ fit }),
          })
        : nothing
    }
    ${
      MESHES.includes(target)
        ? numberField({
            label: 'Largest mesh error',
            value: options.error!,
            min: 0,
            unit: 'm',
            onInput: (error) => form.change({ error }),
          })
        : nothing
    }
    ${GLBS.includes(target) ? select({ label: 'Texture size', value: options.textureSize, options: SIZES, onInput: (textureSize) => form.change({ textureSize }) }) : nothing}
    <div class="spread">
      <span class="section-title">Region</span>
      ${button({ label: 'Fit to the land', icon: Scan, kind: 'quiet', onClick: () => form.fitToLand() })}
    </div>
    ${numberFields(['West', 'North', 'East', 'South'], framing.region, (region) => form.change({}, { region }))}
    ${
      WITH_CODES.includes(target)
        ? numberFields(['Lowest', 'Highest'], framing.heightRange, (heightRange) =>
            form.change({}, { heightRange }),
          )
        : nothing
    }
    ${numberFields(['Origin x', 'Origin z'], framing.origin, (origin) => form.change({}, { origin }))}
    ${pinField(form)}
  `;
}

function steps(target: Target, instructions: string, onCopy: ExportActions['onCopy']): unknown {
  return html`
    <div class="spread">
      <span class="section-title">${isPreset(target) ? 'In your engine' : 'The file'}</span>
      ${button({ label: 'Copy', icon: Copy, kind: 'quiet', onClick: () => onCopy(instructions) })}
    </div>
    <p class="exchange-lines">${instructions}</p>
  `;
}

export function exportDialog(
  form: ExportForm,
  { isPreviewing, onCopy, onLink, onCancel }: ExportActions,
): unknown {
  const { overview, framing, advice, problem, downloaded } = form;
  const notices = [
    isPreviewing && form.version === undefined ? notice('warning', NOT_THE_PREVIEW) : nothing,
    advice?.warnings.map((warning) => notice('warning', warning)),
    downloaded && notice('success', `Downloaded ${downloaded}.`),
  ];
  const layers =
    overview && framing
      ? [
          { area: overview.land, picture: overview.picture },
          { area: framing.region, edge: 'chosen' as const },
        ]
      : [];
  return html`
    <div class="exchange" ?inert=${form.isExporting}>
      <div class="stack">
        ${map('The land from above, with the exported region', layers, framing && ((...drag) => form.dragRegion(...drag)))}
        ${button({ label: 'Link a project folder instead…', icon: FolderSync, kind: 'quiet', onClick: onLink })}
      </div>
      <div class="stack">${framing ? fields(form, framing) : nothing}</div>
      <div>${advice && !problem ? steps(form.target, advice.instructions, onCopy) : nothing}</div>
    </div>
    ${jobFooter(form, { label: 'Export', isReady: form.isReady, notices, onStart: () => form.export(), onCancel })}
  `;
}
