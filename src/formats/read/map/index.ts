/** Brings a file's samples to true scale, from its own place on a map or from its sidecars. */
import { decodeText } from '../../../base/decode-text.js';
import { InputError } from '../../../base/input-error.js';
import { MAX_HEIGHT_METRES } from '../../../terrain/space.js';
import { baseName, type NamedFile, rounded } from '../../files.js';
import { flipRows, rangeOf } from '../../grid.js';
import { markLoneExtremes, markValue, scaleValues, zeroBorderNotes } from '../elevations.js';
import type { Heightmap, ReadOptions } from '../heightmap.js';
import { type FindSidecar, WORLD_FILES } from '../sidecars.js';
import { linesOf, sidecarNumber } from '../text.js';
import { type Auxiliary, parseAuxXml } from './aux-xml.js';
import { parseReference } from './prj.js';
import { FOOT, isFoot, isSouthFirst, placeOf, spacingOnGround, type Transform } from './system.js';

/** Six numbers, one a line: the steps in x and y along a row, those down a column, and the first sample's centre. */
export function parseWorldFile({ name, bytes }: NamedFile): Transform {
  const refusal = (cause: string) =>
    new InputError(`${baseName(name)} is no world file: ${cause}. Mend it, or take it away.`);
  const numbers: number[] = [];
  for (const { line, text } of linesOf(decodeText(bytes))) {
    for (const word of text.replace(/#.*/, '').match(/[^\s;"]+/g) ?? []) {
      if (numbers.length === 6 && Number.isNaN(sidecarNumber(word))) break;
      numbers.push(sidecarNumber(word));
      if (Number.isNaN(numbers.at(-1)))
        throw refusal(`"${word.slice(0, 40)}" in line ${line} is not a number`);
    }
  }
  if (numbers.length !== 6) throw refusal(`it has ${numbers.length} numbers, not 6`);
  const [a, d, b, e, x, y] = numbers;
  if (a * e === b * d) throw refusal('its cells have no size');
  return [a, b, x - (a + b) / 2, d, e, y - (d + e) / 2];
}

/** What a file says of itself comes first, then its world file and its `.prj`, and last its `.aux.xml`. */
function withPlace(map: Heightmap, sidecar: FindSidecar, auxiliary?: Auxiliary): Heightmap {
  let { place, system, heightUnit } = map;
  const notes = [...map.notes];
  const worldFile = place ? undefined : sidecar(...WORLD_FILES);
  const transform = worldFile ? parseWorldFile(worldFile) : place ? undefined : auxiliary?.transform;
  if (transform) {
    place = placeOf(transform, map.width, map.height);
    if (isSouthFirst(transform)) flipRows(map.values, map.width);
    notes.push(`Took the cell size from ${worldFile ? baseName(worldFile.name) : 'its .aux.xml'}.`);
  }
  const prj = place && !system ? sidecar('prj') : undefined;
  if (prj) {
    const reference = parseReference(decodeText(prj.bytes));
    system = reference.system;
    heightUnit ??= reference.heightUnit;
    if (!system) notes.push(`${baseName(prj.name)} holds no coordinate system that can be read.`);
  }
  if (!place || (map.cell && !transform)) return map;
  system ??= auxiliary?.system;
  heightUnit ??= auxiliary?.heightUnit;
  const spacing = spacingOnGround(place, system);
  return { ...map, place, system, heightUnit, cell: spacing.cell, notes: [...notes, ...spacing.notes] };
}

/** A file that gives a scale of its own is not scaled a second time. */
function withValueScale(map: Heightmap, { scale, offset }: Auxiliary): Heightmap {
  if (map.isScaled || (scale === 1 && offset === 0)) return map;
  const { values } = map;
  const notes = [...map.notes, ...markLoneExtremes(values), scaleValues(values, scale, offset)];
  return {
    ...map,
    fullScale: undefined,
    unitless: false,
    step: map.step && map.step * Math.abs(scale),
    notes,
  };
}

/** The metres in one unit of the heights, if anything says or suggests it. */
function chooseHeightUnit({ heightUnit, system }: Heightmap, options: ReadOptions) {
  if (options.heightUnit) return { unit: options.heightUnit === 'feet' ? FOOT : 1, notes: [] };
  if (heightUnit) {
    const name = isFoot(heightUnit) ? 'feet' : `units of ${rounded(heightUnit, 6)} m`;
    const note = `The file's heights are in ${name}; --height-unit overrides that.`;
    return { unit: heightUnit, notes: heightUnit === 1 ? [] : [note] };
  }
  if (!isFoot(system?.metres)) return { notes: [] };
  const note = 'The map is in feet, so took its heights for feet too; --height-unit overrides that.';
  return { unit: system!.metres, notes: [note] };
}

/** Unsigned samples are a picture's greys, unless they have a unit or a place on a map, and could be heights. */
function inMetres(map: Heightmap, options: ReadOptions): Heightmap {
  const { values, heightRange } = map;
  const { unit, notes: unitNotes } = chooseHeightUnit(map, options);
  const metres = unit ?? 1;
  if (heightRange) return { ...map, heightRange: [heightRange[0] * metres, heightRange[1] * metres] };
  if (!unit && !map.place) return map;
  const notes = [...map.notes, ...markLoneExtremes(values)];
  const mayBePicture = !options.heightUnit && map.unitless;
  if (mayBePicture && rangeOf(values)[1] * metres > MAX_HEIGHT_METRES) return { ...map, notes };
  if (map.unitless && !unit)
    notes.push('It has a place on a map, so took its values for metres; --stretch fits them to a range.');
  notes.push(...unitNotes, ...zeroBorderNotes(map));
  if (metres !== 1) for (let i = 0; i < values.length; i++) values[i] *= metres;
  // A full scale lets --height-range apply, which makes sense only to values that are as the file has them.
  const fullScale = metres === 1 && !options.heightUnit ? map.fullScale : undefined;
  return { ...map, fullScale, unitless: false, step: map.step && map.step * metres, notes };
}

/** The last step of reading any file. Takes over the heightmap's values. */
export function atTrueScale(map: Heightmap, sidecar: FindSidecar, options: ReadOptions): Heightmap {
  const auxXml = sidecar('xml');
  const auxiliary = auxXml && parseAuxXml(auxXml);
  markValue(map.values, options.nodata ?? auxiliary?.nodata);
  return inMetres(withPlace(auxiliary ? withValueScale(map, auxiliary) : map, sidecar, auxiliary), options);
}
