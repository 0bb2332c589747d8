/**
 * XYZ and CSV: a list of points, or a bare matrix of heights. CSV libraries make a string of every number, which takes
 * several times as long, and they do not tell runs of spaces or decimal commas from separators, which is the hard part.
 */
import { InputError } from '../../base/input-error.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { checkSize, type Heightmap, MAX_SAMPLES, type ReadOptions } from './heightmap.js';
import { gridOfPoints } from './points.js';
import { isData, isWord, NumberText, type Row } from './text.js';

const AXIS_NAMES = [
  /^(x|lon|lng|long|longitude|e|east|easting)$/,
  /^(y|lat|latitude|n|north|northing)$/,
  /^(z|h|height|elev|elevation|alt|altitude|value)$/,
];

/** The first word of each cell: "Elevation (m)" is "elevation". */
const namesOf = (header: readonly string[]) =>
  header.map((cell) => /[a-z]+\d*/.exec(cell.toLowerCase())?.[0] ?? '');

/** Which columns hold east, north and height, if the header says. */
function namedAxes(header: readonly string[]): number[] | undefined {
  const axes = AXIS_NAMES.map((pattern) => namesOf(header).findIndex((name) => pattern.test(name)));
  return axes.includes(-1) ? undefined : axes;
}

const filled = (cells: readonly string[]): number => cells.filter(Boolean).length;

/** The rows of values. Titles above them, repeated headers and remarks below them are left out. */
function* dataRows(numbers: NumberText, header: string[], notes: string[]): Generator<Row> {
  let hasBegun = false;
  let remark: Row | undefined;
  for (const row of numbers.rows()) {
    // A row of dashes under a header gives units, or is a rule.
    if (!hasBegun && header.length > 0 && row.cells.every((cell) => /^[-–—=]*$/.test(cell))) continue;
    const isValues =
      isData(row.cells) || (namedAxes(header)?.every((axis) => isData([row.cells[axis] ?? ''])) ?? false);
    if (isValues && (hasBegun || filled(row.cells) > 1)) {
      if (remark)
        throw new InputError(
          `Line ${remark.line}: "${remark.cells.join(' ').slice(0, 40)}" is not a row of numbers.`,
        );
      hasBegun = true;
      yield row;
    } else if (!hasBegun) {
      if (!namedAxes(header)) header.splice(0, Infinity, ...row.cells);
    } else if (row.cells.join() !== header.join()) remark ??= row;
  }
  if (remark) notes.push(`Left out the text from line ${remark.line} on.`);
}

/** A list of numbers that grows. */
class Numbers {
  private values = new Float64Array(1024);
  private length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      if (this.length >= MAX_SAMPLES)
        throw new InputError(`The table is past the limit of ${MAX_SAMPLES} values.`);
      const grown = new Float64Array(Math.min(2 * this.length, MAX_SAMPLES));
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = value;
  }

  get all(): Float64Array {
    return this.values.subarray(0, this.length);
  }
}

const lastFilled = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/** The columns between those that hold labels or remarks: words, in the first two rows both. */
function numericColumns([first, second = first]: Row[], header: readonly string[]): number[] {
  const isNumeric = (cell: string, column: number) => !isWord(cell) || !isWord(second.cells[column] ?? '');
  // R and pandas label each row, under an empty cell of the header.
  const labels = header.length === first.cells.length && header[0] === '' && filled(header) > 1 ? 1 : 0;
  const start = Math.max(labels, first.cells.findIndex(isNumeric));
  return [...first.cells.keys()].slice(start, first.cells.findLastIndex(isNumeric) + 1);
}

/** The chosen columns of every row, or all of them. */
function readCells(numbers: NumberText, header: string[], notes: string[], useNames: boolean) {
  const cells = new Numbers();
  const [first, second] = dataRows(numbers, header, []);
  if (!first)
    throw new InputError('This text holds no rows of numbers. Heights in text are Esri ASCII, XYZ or CSV.');
  const columns = (useNames ? namedAxes(header) : undefined) ?? numericColumns([first, second], header);
  for (const row of dataRows(numbers, [], notes)) {
    const [count, expected] = [row.cells.length, first.cells.length];
    if (count < lastFilled(first.cells) || lastFilled(row.cells) > expected) {
      const cause = count < expected ? ' The file may be cut off.' : '';
      throw new InputError(
        `Line ${row.line} has ${count} values, and line ${first.line} has ${expected}.${cause}`,
      );
    }
    for (const column of columns) cells.push(numbers.number(row.cells[column] ?? '', row.line));
  }
  return { cells: cells.all, width: columns.length };
}

/** Whether the values count up by one from 0 or 1, as a spreadsheet's labels do. */
const isCounting = (values: readonly number[]): boolean =>
  values.length > 3 &&
  (values[0] === 0 || values[0] === 1) &&
  values.every((value, i) => value === values[0] + i);

/** The rows and columns that hold heights: not empty margins, and not numbered labels. */
function withoutMargins(cells: Float64Array, width: number, notes: string[]) {
  let rows = Array.from({ length: cells.length / width }, (_, row) => row);
  let columns = Array.from({ length: width }, (_, column) => column);
  const down = (column: number) => rows.map((row) => cells[row * width + column]);
  const along = (row: number) => columns.map((column) => cells[row * width + column]);
  const isUsed = (column: number) => rows.some((row) => !Number.isNaN(cells[row * width + column]));
  columns = columns.slice(columns.findIndex(isUsed), columns.findLastIndex(isUsed) + 1);

  // In a ramp of heights the next row or column rises by one too.
  const isRamp = (values: number[]) => values.slice(2).every((value, i) => value - values[i + 1] === 1);
  const hasCorner = Number.isNaN(along(0)[0]) && isCounting(along(0).slice(1));
  if (rows.length > 2 && (hasCorner || (isCounting(along(0)) && !isRamp(along(1))))) {
    rows = rows.slice(1);
    notes.push('Took the first row for the numbers of the columns.');
  }
  if (columns.length > 3 && isCounting(down(columns[0])) && (hasCorner || !isRamp(down(columns[1])))) {
    columns = columns.slice(1);
    notes.push('Took the first column for the numbers of the rows.');
  }
  return { rows, columns };
}

export function readTable(text: string, options: ReadOptions): Heightmap {
  const [header, notes]: string[][] = [[], []];
  const { cells, width } = readCells(
    new NumberText(text, options),
    header,
    notes,
    options.format !== 'matrix',
  );
  const isNamed = options.format !== 'matrix' && namedAxes(header) !== undefined;
  const { rows, columns } = isNamed
    ? { rows: [...Array(cells.length / width).keys()], columns: [0, 1, 2] }
    : withoutMargins(cells, width, notes);

  const isPoints = options.format
    ? options.format === 'xyz'
    : isNamed || (columns.length === 3 && rows.length > 3);
  if (isPoints) {
    if (columns.length < 3) throw new InputError('Points need three columns: x, y and height.');
    const [x, y, z] = columns
      .slice(0, 3)
      .map((column) => Float64Array.from(rows, (row) => cells[row * width + column]));
    const inDegrees = namesOf(header).some((name) => /^lat(itude)?$/.test(name));
    const heights = Float32Array.from(z);
    notes.push(...markVoids(heights, options.nodata));
    const grid = gridOfPoints(x, y, heights, inDegrees);
    return { ...grid, notes: [...notes, ...grid.notes], ...scaleOfReals(grid.values) };
  }
  if (
    !options.format &&
    AXIS_NAMES.slice(0, 2).every((axis) => namesOf(header).some((name) => axis.test(name)))
  ) {
    throw new InputError(
      `The header (${header.join(', ').slice(0, 80)}) names no height, such as z or elevation. Rename its column.`,
    );
  }
  if (!options.format && columns.length <= 8 && rows.length > 32 * columns.length) {
    throw new InputError(
      `${rows.length} rows of ${columns.length} values look like points, but no header names x, y and z. ` +
        'Pass --format xyz if they are the first three columns, or --format matrix if all are heights.',
    );
  }
  checkSize(columns.length, rows.length);
  const values = new Float32Array(columns.length * rows.length);
  rows.forEach((row, j) =>
    columns.forEach((column, i) => (values[j * columns.length + i] = cells[row * width + column])),
  );
  notes.push(...markVoids(values, options.nodata));
  return {
    format: 'matrix of heights',
    width: columns.length,
    height: rows.length,
    values,
    notes,
    ...scaleOfReals(values),
  };
}
