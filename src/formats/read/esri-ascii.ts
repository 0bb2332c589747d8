/** Esri ASCII grids: a few keys, then the values, with rows wrapped anywhere. */
import { InputError } from '../../base/input-error.js';
import type { Progress } from '../files.js';
import { markVoids, scaleOfReals } from './elevations.js';
import { checkSize, cutOff, type Heightmap, type MapPlace, type ReadOptions } from './heightmap.js';
import { isData, linesOf, NumberText } from './text.js';

const KEY =
  /^[\s"]*(ncols|nrows|[xy]ll(?:corner|cent(?:er|re))|cell_?size|d[xy]|nodata(?:[_ ]?value)?)[\s",;:=|]+([^\s";|]+?)[\s",;|]*(?:#.*)?$/i;

export const isEsriAscii = (text: string): boolean => /^\W*n(cols|rows)\b/im.test(text.slice(0, 16_384));

/** The keys, in lower case and without underscores, and the last line that holds one. */
function readHeader(text: string): { keys: Map<string, number>; lastLine: number } {
  const keys = new Map<string, number>();
  let lastLine = 0;
  for (const { line, text: content } of linesOf(text)) {
    const [, key, value] = KEY.exec(content) ?? [];
    if (key) {
      const number = Number(value.replace(',', '.').replace('−', '-'));
      if (Number.isNaN(number) && !/^nodata/i.test(key)) {
        throw new InputError(`Line ${line}: "${value}" is not a number, which ${key} needs.`);
      }
      keys.set(
        key
          .toLowerCase()
          .replace(/[_ ]|value/g, '')
          .replace('centre', 'center'),
        number,
      );
      lastLine = line;
    } else if (keys.size > 0 && isData(content.split(/[\s,;|"]+/))) break;
  }
  return { keys, lastLine };
}

function placeOfHeader(keys: Map<string, number>, width: number, height: number): MapPlace | undefined {
  const [east, south] = ['dx', 'dy'].map((key) => keys.get(key) ?? keys.get('cellsize'));
  if (east === undefined || south === undefined) return undefined;
  if (!(east > 0 && south > 0))
    throw new InputError(`The cell size must be above 0, and is ${Math.min(east, south)}.`);
  const centre = (axis: string, count: number, size: number) =>
    (keys.get(`${axis}llcorner`) ?? (keys.get(`${axis}llcenter`) ?? 0) - size / 2) + (count * size) / 2;
  return { east, south, x: centre('x', width, east), y: centre('y', height, south) };
}

export function readEsriAscii(text: string, options: ReadOptions, progress: Progress): Heightmap {
  const { keys, lastLine } = readHeader(text);
  const [width, height] = ['ncols', 'nrows'].map((key) => {
    const count = keys.get(key);
    if (count === undefined) throw new InputError(`The Esri ASCII header has no number for ${key}.`);
    return count;
  });
  checkSize(width, height);
  const size = `${width}×${height} values that its header promises`;
  if (text.length < 2 * width * height) throw cutOff('Esri ASCII grid', `it is too short for the ${size}`);

  // The header's lines are blanked, not removed, so that messages count lines as the file does.
  const body = text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r*\\n|\\r)){${lastLine}}`), '\n'.repeat(lastLine));
  const numbers = new NumberText(body, options);
  const values = new Float32Array(width * height);
  let count = 0;
  for (const { line, cells } of numbers.rows()) {
    if (count === values.length && !isData(cells)) continue;
    for (const cell of cells) {
      if (cell === '') continue;
      if (count === values.length)
        throw new InputError(`Line ${line}: the grid holds more than the ${size}.`);
      values[count++] = numbers.number(cell, line);
    }
    if (line % 64 === 0) progress(count / values.length, 'Reading');
  }
  if (count < values.length) throw cutOff('Esri ASCII grid', `it holds ${count} of the ${size}`);

  const notes = markVoids(values, options.nodata ?? keys.get('nodata'));
  return {
    format: 'Esri ASCII grid',
    width,
    height,
    values,
    place: placeOfHeader(keys, width, height),
    notes,
    ...scaleOfReals(values),
  };
}
