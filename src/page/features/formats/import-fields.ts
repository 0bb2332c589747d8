/** The import dialog's overrides of what was detected. */
import { html } from 'lit';
import type { ImportOptions } from '../../../formats/import/options.js';
import {
  BYTE_ORDERS,
  DECIMAL_MARKS,
  ENCODINGS,
  FORCED_FORMATS,
  type ReadOptions,
  SAMPLE_TYPES,
} from '../../../formats/read/heightmap.js';
import { select, textField, toggle } from '../../../ui/kit/index.js';

export function overrideFields(
  reading: ReadOptions,
  options: ImportOptions,
  change: (options: ImportOptions, reading?: ReadOptions) => void,
): unknown {
  const oneOf = (label: string, name: keyof ReadOptions, words: readonly string[]) =>
    select<unknown>({
      label,
      value: reading[name],
      options: [
        { value: undefined, label: 'Detect' },
        ...words.map((word) => ({ value: word, label: word })),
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
      ${oneOf('Decimal mark', 'decimal', DECIMAL_MARKS)}
      ${textField({ label: 'Void value', value: String(reading.nodata ?? ''), placeholder: 'Detect', onChange: setVoid })}
    </div>
    ${toggle({ label: 'First row is south', value: !!options.flip, onInput: (flip) => change({ flip }) })}
    ${toggle({ label: 'Transparent pixels are land', value: !!reading.ignoreAlpha, onInput: (ignoreAlpha) => change({}, { ignoreAlpha }) })}
    ${toggle({ label: 'Keep samples as they are', value: options.resample === false, onInput: (keep) => change({ resample: !keep }) })}
  </div>`;
}
