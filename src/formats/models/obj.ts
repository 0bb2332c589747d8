/** Reads a Wavefront OBJ with its materials. The format has no unit and no up axis: metres and y are the custom. */
import earcut from 'earcut';
import { decodeText } from '../../base/decode-text.js';
import { InputError } from '../../base/input-error.js';
import { cross, minus, plus, size, type Triple, tripleAt, unit } from '../../base/vectors.js';
import type { NamedFile } from '../files.js';
import { checkTriangles } from './limits.js';
import { readMtl } from './mtl.js';
import { stemOf } from './names.js';
import { badLine, numberOf, numbersOf, type Statement, statementsOf, wordsOf } from './obj-text.js';
import type { ReadContext, StaticMaterial, StaticMesh, Surface } from './static-model.js';

/** Places in the lists of positions, texture coordinates and normals, from 0. The last two may be `NONE`. */
type Corner = Triple;
const NONE = -1;

interface Face {
  readonly line: number;
  readonly corners: readonly Corner[];
  /** Faces of one group share their normals, where the file gives none. Group 0 is flat. */
  readonly smoothing: number;
}

interface ObjLists {
  /** Three numbers an entry, as in the next three lists. */
  readonly positions: number[];
  /** NaN for a vertex that has none. */
  readonly colors: number[];
  readonly uvs: number[];
  readonly normals: number[];
  /** By the name of their material, which is empty for none. */
  readonly faces: Map<string, Face[]>;
  readonly libraries: Set<string>;
}

const METRES = { millimet: 0.001, centimet: 0.01, kilomet: 1000, inch: 0.0254, feet: 0.3048, yard: 0.9144 };

/** Maya and SketchUp name their unit in a comment at the top. */
function metresPerUnit(bytes: Uint8Array): number {
  const named = /^#\s*(?:This file uses|File units =) (\w+)/im.exec(decodeText(bytes.subarray(0, 1024)))?.[1];
  return Object.entries(METRES).find(([start]) => named?.toLowerCase().startsWith(start))?.[1] ?? 1;
}

function cornersIn(statement: Statement, { positions, uvs, normals }: ObjLists): Corner[] {
  const words = wordsOf(statement);
  if (words.length < 3) throw badLine(statement, 'needs 3 corners');
  return words.map((word) => {
    const match = /^([-+]?\d+)(?:\/([-+]?\d+)?(?:\/([-+]?\d+)?)?)?$/.exec(word);
    if (!match) throw badLine(statement, 'needs corners such as 1, 1/2 or 1/2/3');
    const placeIn = (list: number[], part: number) => {
      const number = Number(match.at(part) ?? 0);
      // A negative number counts back from the newest entry.
      const place = number < 0 ? list.length / 3 + number : number - 1;
      if (place < 0 && (number < 0 || list === positions))
        throw badLine(statement, 'uses a vertex that is not there');
      return place;
    };
    return [placeIn(positions, 1), placeIn(uvs, 2), placeIn(normals, 3)];
  });
}

function parse(bytes: Uint8Array, note: ReadContext['note']): ObjLists {
  const lists: ObjLists = {
    positions: [],
    colors: [],
    uvs: [],
    normals: [],
    faces: new Map(),
    libraries: new Set(),
  };
  const scale = metresPerUnit(bytes);
  let [material, smoothing, triangles] = ['', 0, 0];
  for (const statement of statementsOf(bytes)) {
    const { line, keyword, rest } = statement;
    if (keyword === 'v') {
      const numbers = numbersOf(statement, 3);
      lists.positions.push(scale * numbers[0], scale * numbers[1], scale * numbers[2]);
      lists.colors.push(...(numbers.length >= 6 ? tripleAt(numbers, 3) : [NaN, NaN, NaN]));
    } else if (keyword === 'vt') {
      const [u, v = 0] = numbersOf(statement, 1);
      lists.uvs.push(u, v, 0);
    } else if (keyword === 'vn') {
      // Writers give a face without area a normal of NaN. Such a one is worked out again.
      lists.normals.push(...tripleAt(wordsOf(statement).map(numberOf), 0));
    } else if (keyword === 'f') {
      const corners = cornersIn(statement, lists);
      checkTriangles((triangles += corners.length - 2), 'at least ');
      if (!lists.faces.has(material)) lists.faces.set(material, []);
      lists.faces.get(material)!.push({ line, corners, smoothing });
    } else if (keyword === 's') smoothing = rest === 'on' ? 1 : parseInt(rest) || 0;
    else if (keyword === 'usemtl') material = rest;
    else if (keyword === 'mtllib') lists.libraries.add(rest);
    else if (keyword === 'surf') note('its curved surfaces were left out. Export them as polygons.');
  }
  return lists;
}

/** Square to the polygon, and twice as long as its area. */
function areaVector(points: readonly Triple[]): Triple {
  let sum: Triple = [0, 0, 0];
  for (let at = 2; at < points.length; at++)
    sum = plus(sum, cross(minus(points[at - 1], points[0]), minus(points[at], points[0])));
  return sum;
}

/** Places among the polygon's corners, three a triangle, which all turn the way that it does. */
function triangulate(points: readonly Triple[], normal: Triple): number[] {
  if (points.length === 3) return [0, 1, 2];
  const axis = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  const [across, up] = normal[axis] > 0 ? [axis + 1, axis + 2] : [axis + 2, axis + 1];
  const places = earcut(points.flatMap((point) => [point[across % 3], point[up % 3]]));
  return places.length > 0 ? places : points.slice(2).flatMap((_, at) => [0, at + 1, at + 2]);
}

function surfaceOf(faces: readonly Face[], lists: ObjLists, material?: StaticMaterial): Surface {
  const vertices: { corner: Corner; shading: { normal: Triple } }[] = [];
  const indices: number[] = [];
  const places = new Map<string, number>();
  /** The vertices at one position that are shaded alike share a normal, even across a seam of the texture. */
  const shadings = new Map<string, { normal: Triple }>();
  const isFlat = faces.every(({ corners, smoothing }) => smoothing === 0 && corners[0][2] === NONE);
  for (const { line, corners, smoothing } of faces) {
    if (
      corners.some(
        ([position, uv]) =>
          3 * position >= lists.positions.length || (lists.uvs.length > 0 && 3 * uv >= lists.uvs.length),
      )
    )
      throw new InputError(`line ${line} uses a vertex that is not there. The file may be cut off.`);
    const points = corners.map(([position]) => tripleAt(lists.positions, 3 * position));
    const area = areaVector(points);
    const placed = corners.map((corner) => {
      const given = tripleAt(lists.normals, 3 * corner[2]);
      const isGiven = size(given) > 0;
      const shared = `${corner[0]} ${isFlat ? '' : isGiven ? corner[2] : smoothing ? `group ${smoothing}` : `line ${line}`}`;
      let shading = shadings.get(shared);
      if (!shading) shadings.set(shared, (shading = { normal: isGiven ? given : [0, 0, 0] }));
      if (!isGiven) shading.normal = plus(shading.normal, area);
      const key = `${shared}/${corner[1]}`;
      if (!places.has(key)) places.set(key, vertices.push({ corner, shading }) - 1);
      return places.get(key)!;
    });
    for (const place of triangulate(points, area)) indices.push(placed[place]);
  }

  const gathered = (width: number, valuesOf: (vertex: (typeof vertices)[number]) => ArrayLike<number>) => {
    const all = new Float32Array(width * vertices.length);
    vertices.forEach((vertex, place) => all.set(valuesOf(vertex), width * place));
    return all;
  };
  const hasUvs = lists.uvs.length > 0 && vertices.some(({ corner }) => corner[1] !== NONE);
  const colors = gathered(3, ({ corner }) => tripleAt(lists.colors, 3 * corner[0]));
  const fullColor = colors.some((value) => value > 2) ? 255 : 1;
  return {
    material,
    indices: Uint32Array.from(indices),
    positions: gathered(3, ({ corner }) => tripleAt(lists.positions, 3 * corner[0])),
    ...(!isFlat && {
      normals: gathered(3, ({ shading: { normal } }) => (size(normal) > 0 ? unit(normal) : [0, 1, 0])),
    }),
    ...(hasUvs && {
      uvs: gathered(2, ({ corner: [, uv] }) => (uv === NONE ? [0, 0] : lists.uvs.slice(3 * uv, 3 * uv + 2))),
    }),
    ...(colors.some(Number.isFinite) && {
      colors: colors.map((value) => (Number.isNaN(value) ? 1 : value / fullColor)),
    }),
  };
}

/** The materials by name. A renamed model often still names its old library, so its own name is tried too. */
async function materialsOf(model: NamedFile, { libraries, faces }: ObjLists, { find, note }: ReadContext) {
  const files = new Set<NamedFile>();
  const missing: string[] = [];
  for (const library of libraries) {
    // A line may name several libraries, and a name may hold spaces.
    for (const path of library.replaceAll('"', '').split(/(?<=\.mtl)\s+/i)) {
      const file = path.startsWith('#') ? null : await find(path, model.name);
      if (file) files.add(file);
      else if (file === undefined) missing.push(path);
    }
  }
  const ownName = `${stemOf(model.name)}.mtl`;
  const namesake = files.size === 0 && (await find(ownName, model.name));
  if (namesake) files.add(namesake);
  const materials = new Map([...files].flatMap(readMtl).map((material) => [material.name, material]));
  // Blender writes "(null)" for faces without a material.
  const unknown = [...faces.keys()].find((name) => !['', '(null)'].includes(name) && !materials.has(name));
  if (unknown !== undefined && !namesake && missing.length > 0)
    note(
      `its materials are in ${missing[0].slice(0, 200)}, which is missing. Add it together with the model, or zip them.`,
    );
  else if (unknown !== undefined)
    note(`its material ${unknown.slice(0, 60)} is in no .mtl file, and is left grey.`);
  // Scanners write one material and never choose it.
  if (materials.size === 1 && faces.size === 1) materials.set('', [...materials.values()][0]);
  return materials;
}

export async function readObj(model: NamedFile, context: ReadContext): Promise<StaticMesh[]> {
  const lists = parse(model.bytes, context.note);
  if (lists.faces.size === 0) throw new InputError('it has no faces. Export it as a mesh of polygons.');
  const materials = await materialsOf(model, lists, context);
  const surfaces = [...lists.faces].map(([name, faces]) => surfaceOf(faces, lists, materials.get(name)));
  return [{ name: stemOf(model.name), surfaces }];
}
