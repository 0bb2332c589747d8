/** The import dialog's fields for the options of an import. */
import { html } from 'lit';
import type { ImportPreview } from '../../editor/exchange/import-form.js';
import { DEFAULT_HEIGHT_RANGE, type ImportOptions } from '../../formats/import/options.js';
import {
  BYTE_ORDERS,
  CHANNEL_COUNTS,
  DECIMAL_MARKS,
  ENCODINGS,
  FORCED_FORMATS,
  HEIGHT_UNITS,
  type ReadOptions,
  SAMPLE_TYPES,
} from '../../formats/read/heightmap.js';
import { numberField, select, textField, toggle } from '../kit/index.js';
import { numberFields } from './map.js';

type Change = (options: ImportOptions) => void;

export function heightFields(
  options: ImportOptions,
  preview: ImportPreview | undefined,
  change: Change,
): unknown {
  const { heightRange, base = preview?.summary.heights?.[0] ?? 0 } = options;
  const setStretch = (stretch: boolean) =>
    change({
      stretch,
      base: undefined,
      heightRange: stretch ? (heightRange ?? DEFAULT_HEIGHT_RANGE) : undefined,
    });
  const heights = heightRange
    ? numberFields(['Lowest', 'Highest'], heightRange, (heightRange) =>
        change({ heightRange, base: undefined }),
      )
    : numberField({ label: 'Lowest point at', value: base, unit: 'm', onInput: (base) => change({ base }) });
  return [heights, toggle({ label: 'Stretch to a range', value: !!options.stretch, onInput: setStretch })];
}

/** Two views of the scale that is used. While the preview is out of date, they show what was typed. */
export function sizeField(
  options: ImportOptions,
  preview: ImportPreview | undefined,
  isStale: boolean,
  change: Change,
): unknown {
  const { samples = [1, 1], spacing = [1, 1] } = preview?.summary ?? {};
  const usedSpan = Math.max(...samples.map((count, axis) => (count - 1) * spacing[axis]));
  const { cell = spacing[0], span = usedSpan } = isStale ? options : {};
  const metres = { min: 0.01, unit: 'm' };
  return [
    numberField({
      label: 'Sample spacing',
      value: cell,
      ...metres,
      onInput: (cell) => change({ cell, span: undefined }),
    }),
    numberField({
      label: 'Longer side',
      value: span,
      ...metres,
      onInput: (span) => change({ span, cell: undefined }),
    }),
  ];
}

export const smoothingField = ({ smooth = false }: ImportOptions, change: Change): unknown =>
  toggle({ label: 'Smooth the steps', value: smooth, onInput: (smooth) => change({ smooth }) });

export const layerField = (
  { firstLayer = 0 }: ImportOptions,
  layers: readonly { readonly name: string }[],
  change: Change,
): unknown =>
  select({
    label: 'First channel paints',
    value: firstLayer,
    options: layers.map(({ name }, value) => ({ label: name, value })),
    onInput: (firstLayer) => change({ firstLayer }),
  });

export function overrideFields(
  reading: ReadOptions,
  options: ImportOptions,
  change: (options: ImportOptions, reading?: ReadOptions) => void,
): unknown {
  const oneOf = (label: string, name: keyof ReadOptions, words: readonly (string | number)[]) =>
    select<unknown>({
      label,
      value: reading[name],
      options: [
        { value: undefined, label: 'Detect' },
        ...words.map((word) => ({ value: word, label: String(word) })),
      ],
      onInput: (value) => change({}, { [name]: value }),
    });
  const setSize = (text: string) => {
    const [width, height = width] = text.match(/\d+/g)?.map(Number) ?? [];
    change({}, { size: width === undefined ? undefined : [width, height] });
  };
  const setVoid = (text: string) =>
    change({}, { nodata: Number.isFinite(parseFloat(text)) ? parseFloat(text) : undefined });
  return html`<div class="stack">
    <div class="exchange-pair">
      ${oneOf('Encoding', 'encoding', ENCODINGS)} ${oneOf('Format', 'format', FORCED_FORMATS)}
      ${textField({ label: 'Size', value: reading.size?.join('x') ?? '', placeholder: 'Detect, or 1025x513', onChange: setSize })}
      ${oneOf('Sample type', 'sampleType', SAMPLE_TYPES)} ${oneOf('Byte order', 'byteOrder', BYTE_ORDERS)}
      ${oneOf('Channels', 'channels', CHANNEL_COUNTS.map(Number))}
      ${oneOf('Decimal mark', 'decimal', DECIMAL_MARKS)} ${oneOf('Height unit', 'heightUnit', HEIGHT_UNITS)}
      ${textField({ label: 'Void value', value: String(reading.nodata ?? ''), placeholder: 'Detect', onChange: setVoid })}
    </div>
    ${toggle({ label: 'First row is south', value: !!options.flip, onInput: (flip) => change({ flip }) })}
    ${toggle({ label: 'Ignore transparency', value: !!reading.ignoreAlpha, onInput: (ignoreAlpha) => change({}, { ignoreAlpha }) })}
    ${toggle({ label: 'Keep samples as they are', value: options.resample === false, onInput: (keep) => change({ resample: !keep }) })}
  </div>`;
}
