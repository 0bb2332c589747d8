/** Reads the materials of an OBJ. */
import { at } from '../../base/input-error.js';
import type { Triple } from '../../base/vectors.js';
import { baseName, type NamedFile } from '../files.js';
import { badLine, numberOf, numbersOf, type Statement, statementsOf } from './obj-text.js';
import { plainMaterial, type StaticMaterial } from './static-model.js';
import type { TextureSource } from './texture-shelf.js';

const MAPS = new Map<string, 'colorMap' | 'opacityMap' | 'emissiveMap' | 'bumpMap'>([
  ['map_kd', 'colorMap'],
  ['map_d', 'opacityMap'],
  ['map_ke', 'emissiveMap'],
  ['map_bump', 'bumpMap'],
  ['bump', 'bumpMap'],
  ['norm', 'bumpMap'],
  ['map_kn', 'bumpMap'],
]);

/** An option before a map's path: with up to three numbers, or with one word. */
const OPTION =
  /^-(?:(s|o|t|mm)((?:\s+[-+.,\d][-+.,\de]*(?=\s)){1,3})|(?:blend[uv]|bm|boost|cc|clamp|imfchan|texres|type|colorspace)\s+\S+)\s+/i;

function textureOf({ rest }: Statement, from: string): TextureSource | undefined {
  const options = new Map<string | undefined, number[]>();
  let path = rest;
  for (let option; (option = OPTION.exec(path)); path = path.slice(option[0].length))
    options.set(option.at(1), (option.at(2) ?? '').trim().split(/\s+/).map(numberOf));
  if (!/[^\s."]/.test(path)) return undefined;
  const [[scaleU = 1, scaleV = 1], [offsetU = 0, offsetV = 0]] = ['s', 'o'].map(
    (name) => options.get(name) ?? [],
  );
  // Some writers put the options, or a comment, after the path.
  const paths = [path, path.replace(/\s(#|-[a-z]+\s).*/, '').trim()].map((each) =>
    each.replace(/^"(.*)"$/, '$1'),
  );
  return { paths, from, scale: [scaleU, scaleV], offset: [offsetU, offsetV] };
}

function colorOf(statement: Statement): Triple {
  const numbers = numbersOf(statement, 1);
  if (numbers.length === 2) throw badLine(statement, 'needs 3 numbers');
  const [red, green = red, blue = red] = numbers;
  return [red, green, blue];
}

export function readMtl({ name, bytes }: NamedFile): StaticMaterial[] {
  const materials: StaticMaterial[] = [];
  /** Writers disagree on which way `Tr` runs, so it counts only where there is no `d`. */
  let hasDissolve = false;
  at(baseName(name), () => {
    for (const statement of statementsOf(bytes)) {
      const { keyword, rest } = statement;
      if (keyword === 'newmtl') {
        materials.push(plainMaterial(rest));
        hasDissolve = false;
      }
      const [material, map] = [materials.at(-1), MAPS.get(keyword)];
      if (!material) continue;
      if (map) material[map] = textureOf(statement, name);
      else if (keyword === 'kd') material.color = colorOf(statement);
      else if (keyword === 'ke') material.emission = colorOf(statement);
      else if (keyword === 'd') {
        [material.opacity] = numbersOf({ ...statement, rest: rest.replace('-halo', '') }, 1);
        hasDissolve = true;
      } else if (keyword === 'tr' && !hasDissolve) {
        // Nobody means a material to be invisible: that is the other reading.
        material.opacity = 1 - numbersOf(statement, 1)[0] || 1;
      }
    }
  });
  return materials;
}
