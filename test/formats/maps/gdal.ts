/** Small maps as GDAL writes them. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gridOf, hills, run, scratch } from '../fixtures.js';

export const [WIDTH, HEIGHT] = [40, 36];
export const groundAt = (x, z) => Math.round(100 + 100 * hills(x, z));
export const ground = gridOf(Float32Array, WIDTH, HEIGHT, groundAt);

/** An Esri ASCII grid with cells of 10, in which NaN is a void. */
export const asciiGrid = (values) =>
  `ncols ${WIDTH}\nnrows ${HEIGHT}\nxllcorner 1000\nyllcorner 2000\ncellsize 10\nNODATA_value 7\n` +
  `${Array.from(values, (value) => (Number.isNaN(value) ? 7 : value)).join(' ')}\n`;

/** Every file that a GDAL command makes of these values: `name` and its sidecars. */
export function written(command, name = 'a.tif', values = ground) {
  const [source, folder] = [join(scratch(), 'source.asc'), scratch()];
  writeFileSync(source, asciiGrid(values));
  const [program, ...flags] = command.split(' ');
  run(program, '-q', '--config', 'GDAL_PAM_ENABLED', 'NO', ...flags, source, join(folder, name));
  return readdirSync(folder).map((file) => ({ name: file, bytes: readFileSync(join(folder, file)) }));
}

export const translated = (flags, name?, values?) => written(`gdal_translate ${flags}`, name, values);
