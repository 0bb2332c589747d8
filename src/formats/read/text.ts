/** Numbers in text, as people and spreadsheets save them. */
import { decodeText } from '../../base/decode-text.js';
import { InputError } from '../../base/input-error.js';
import type { ReadOptions } from './heightmap.js';

export interface Row {
  /** Counted from 1. */
  readonly line: number;
  readonly cells: string[];
}

/**
 * The bytes as text, if they start with words and numbers. A RAW decodes to characters too, but they include control
 * characters, lack separators, or are nearly all outside ASCII.
 */
export function asText(bytes: Uint8Array): string | undefined {
  const head = decodeText(bytes.subarray(0, 16_384));
  const asciiShare = head.replace(/[^\t-~]/g, '').length / head.length;
  // eslint-disable-next-line no-control-regex
  const hasControls = /[\0-\x08\x0e-\x19\x1b-\x1f\x7f]/.test(head);
  return !hasControls && /[\s,;|]/.test(head) && asciiShare > 0.25 ? decodeText(bytes) : undefined;
}

/** The lines that are neither blank nor comments. */
export function* linesOf(text: string): Generator<{ line: number; text: string }> {
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r*\n|\r|$)/g)) {
    line++;
    // eslint-disable-next-line no-control-regex
    const clean = content.replace(/[\uFEFF\u200B\x1a]/g, '');
    if (/[^\s,;|"]/.test(clean) && !/^\s*(#(?!N\/A|[A-Z/0]+[!?])|\/\/|%)/.test(clean))
      yield { line, text: clean };
  }
}

/** A number in a header or a world file, whose decimal mark is that of the writer's locale. NaN if it is none. */
export function sidecarNumber(word: string): number {
  const plain = word.trim().replace(/^[−–]/, '-').replace(',', '.').replace(/d/i, 'e');
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain))
    ? Number(plain)
    : NaN;
}

const VOID = /^(|-?nan|na|n\/a|#n\/a|null|none|nodata|[-–—*?])$/i;
const NUMBER_LIKE = /^[-+−–]?[.,]?\d[\d.,'’\s]*([ed][-+]?\d+)?\s*m?$/i;

/** Neither a number nor a way to say that there is none. */
export const isWord = (cell: string): boolean => !NUMBER_LIKE.test(cell) && !VOID.test(cell);

/** Whether a row holds values, perhaps with a label or a slip, and is no title or header. */
export function isData(cells: readonly string[]): boolean {
  const numbers = cells.filter((cell) => NUMBER_LIKE.test(cell)).length;
  const words = numbers === cells.length ? 0 : cells.filter(isWord).length;
  return words === 0 ? cells.some(Boolean) : numbers > words;
}

const unquoted = (cell: string): string =>
  cell
    .trim()
    .replace(/^["'](.*)["']$/, '$1')
    .trim();

function split(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/).map(unquoted);
  if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
  const cell = new RegExp(`(?:^|[${delimiter}])(\\s*"[^"]*"\\s*|[^${delimiter}]*)`, 'g');
  return Array.from((text[0] === delimiter ? ` ${text}` : text).matchAll(cell), (match) =>
    unquoted(match[1]),
  );
}

/** The delimiter under which most of the first lines are rows of numbers. Earlier ones win a tie. */
function findDelimiter(text: string): string {
  const sample: string[] = [];
  for (const line of linesOf(text)) if (sample.push(line.text.slice(0, 2000)) === 60) break;
  const scoreOf = (delimiter: string) =>
    sample.filter((line) => {
      const cells = split(line, delimiter);
      // "1,5 2,5" has decimal commas, and its middle cell here would be "5 2".
      const isTorn = delimiter !== ';' && cells.some((cell) => /\d +[-+]?(\d{1,2}|\d{4,})(?!\d)/.test(cell));
      const isUnbroken =
        delimiter === ',' && !line.includes('"') && cells.some((cell) => /\d\s+\d/.test(cell));
      return cells.length > 1 && isData(cells) && !isTorn && !isUnbroken;
    }).length;
  const delimiters = [';', '\t', '|', ',', ' '];
  const scores = delimiters.map(scoreOf);
  return delimiters[scores.findIndex((score) => score >= 0.6 * Math.max(...scores))];
}

/** A text's rows of cells and the way it writes numbers, both found from the text itself. */
export class NumberText {
  private readonly delimiter: string;
  private readonly decimal: string;

  constructor(
    private readonly text: string,
    { decimal }: ReadOptions,
  ) {
    this.delimiter = findDelimiter(text);
    this.decimal = decimal ? { point: '.', comma: ',' }[decimal] : this.findDecimalMark();
  }

  *rows(): Generator<Row> {
    for (const { line, text } of linesOf(this.text)) yield { line, cells: split(text, this.delimiter) };
  }

  /** NaN for a cell that is empty or says that it has no value. */
  number(cell: string, line: number): number {
    if (this.decimal === '.' && /^-?\d+\.?\d*$/.test(cell)) return Number(cell);
    if (VOID.test(cell)) return NaN;
    const grouping =
      this.decimal === '.' ? /(?<=\d)[,'’\s](?=\d{3}(?!\d))/g : /(?<=\d)[.'’\s](?=\d{3}(?!\d))/g;
    const ungrouped = cell
      .replace(grouping, '')
      .replace(/^[−–]/, '-')
      .replace(/\s*m$/, '')
      .replace(/d/i, 'e');
    const hasOtherMark = ungrouped.includes(this.decimal === '.' ? ',' : '.');
    const value = NUMBER_LIKE.test(cell) && !hasOtherMark ? Number(ungrouped.replace(',', '.')) : NaN;
    if (Number.isFinite(value)) return value;
    const cause =
      hasOtherMark && NUMBER_LIKE.test(cell) ? `, in a file whose decimal mark is "${this.decimal}"` : '';
    throw new InputError(`Line ${line}: "${cell.slice(0, 40)}" is not a number${cause}.`);
  }

  /** The first number that can be read only one way decides. "1,234" can be read both ways. */
  private findDecimalMark(): string {
    let doubtful: { cell: string; line: number } | undefined;
    let hasBareHundreds = false;
    for (const { line, cells } of this.rows()) {
      if (!isData(cells)) continue;
      for (const cell of cells) {
        const marks = NUMBER_LIKE.test(cell) ? cell.match(/[.,]/g) : undefined;
        if (!marks) hasBareHundreds ||= /^-?\d{3}$/.test(cell);
        else if (marks.length > 1)
          return marks[0] === marks.at(-1) ? { '.': ',', ',': '.' }[marks[0]]! : marks.at(-1)!;
        else if (!/^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) return marks[0];
        else doubtful ??= { cell, line };
      }
    }
    if (!doubtful) return '.';
    const mark = doubtful.cell.includes(',') ? ',' : '.';
    const isLikelyDecimal =
      mark === '.' ? this.delimiter !== ';' || !hasBareHundreds : this.delimiter !== ',' && !hasBareHundreds;
    if (isLikelyDecimal) return mark;
    throw new InputError(
      `Line ${doubtful.line}: in "${doubtful.cell}" the "${mark}" may mark decimals or thousands. ` +
        'Pass --decimal point or --decimal comma.',
    );
  }
}
