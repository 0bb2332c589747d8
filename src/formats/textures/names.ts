/** Tells what a picture holds from its file's name, as ambientCG, Poly Haven and Substance write them. */
import type { PictureRole } from '../../terrain/paint/pictures.js';
import { baseName } from '../files.js';

/** Each matches one to three words of a name, run together. Of pictures for one map, the earliest row is best. */
const ROLES: readonly (readonly [RegExp, PictureRole])[] = [
  [/^((base)?colou?r|col|diff|diffuse|albedo(transparency)?|alb|basemap)$/, 'color'],
  [/^(normals?|nor|norm|nrm|nrml)(open|o)?gl$/, 'normal'],
  [/^(normals?|nor|norm|nrm|nrml)(dx|directx)$/, 'normal-directx'],
  [/^(normals?|nor|norm|nrm|nrml)$/, 'normal'],
  [/^(rough|roughness|rgh)$/, 'roughness'],
  [/^(arm|orm|(occlusion|ao)?roughnessmetal(lic|ness)?|metallicroughness)$/, 'packed'],
  [/^(gloss|glossiness|smoothness)$/, 'gloss'],
  [/^(height|heightmap|disp|displace|displacement)$/, 'height'],
  [/^bump$/, 'height'],
];

/** Short forms, which are believed only in a set: a lone `rock_d.png` may be the fourth rock. */
const INITIALS: Partial<Record<string, string>> = {
  bc: 'color',
  c: 'color',
  d: 'color',
  n: 'normal',
  r: 'roughness',
  h: 'height',
  m: 'metalness',
  metal: 'metalness',
};

const OTHER_MAPS: readonly (readonly [RegExp, string])[] = [
  [/^(ao|occlusion|occ|cavity|curvature)$/, 'ambient occlusion'],
  [/^(metalness|metallic|metallicsmoothness)$/, 'metalness'],
  [/^(spec|specular|specularlevel|specularcolou?r|specularsmoothness|refl|reflection|ior)$/, 'reflectance'],
  [/^(emission|emissive|emit|emissi(on|ve)colou?r)$/, 'emission'],
  [/^(opacity|alpha|mask|translucency|translucent|transmission|scattering)$/, 'a mask'],
  [/^(preview|prev|thumb|thumbnail|sphere|cube|render)$/, 'a preview'],
];

/** Words that may follow the role: a resolution, a depth, a format or a variant's number. */
const TRAILER = /^(\d+|k|x|px|bit|bits|map|var|v|png|jpe?g|tiff?|exr|raw|srgb|linear|copy)$/;

export interface NameReading {
  readonly role?: PictureRole;
  /** Lower is better. */
  readonly rank: number;
  /** Whether it names a normal map without saying which way green points. */
  readonly lacksConvention?: boolean;
  /** What it holds, if that is nothing that a layer uses. */
  readonly other?: string;
  /** The words before the role, which name the texture. */
  readonly stem: string;
}

const wordsOf = (path: string): string[] =>
  baseName(path)
    .replace(/\.[^.]*$/, '')
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll})/gu, '$1$3 $2')
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

function readWord(word: string): Omit<NameReading, 'stem'> | undefined {
  const other = OTHER_MAPS.find(([pattern]) => pattern.test(word))?.[1];
  if (other) return { other, rank: 0 };
  const rank = ROLES.findIndex(([pattern]) => pattern.test(word));
  if (rank < 0) return undefined;
  const role = ROLES[rank][1];
  return { role, rank, lacksConvention: role === 'normal' && !word.endsWith('gl') };
}

/** The role is a name's last word, so that `rough_wood_diff_2k.jpg` is a colour. */
function readEnd(words: readonly string[], takesInitials: boolean): NameReading | undefined {
  const end = words.findLastIndex((word) => !TRAILER.test(word)) + 1;
  for (let start = Math.max(0, end - 3); start < end; start++) {
    const word = words.slice(start, end).join('');
    const reading = readWord((takesInitials && Object.hasOwn(INITIALS, word) && INITIALS[word]) || word);
    if (reading) return { ...reading, stem: words.slice(0, start).join(' ') };
  }
  return undefined;
}

/** Reads the names of pictures that were given together. */
export function readNames(paths: readonly string[]): NameReading[] {
  const all = paths.map(wordsOf);
  return all.map((words) => {
    // The start of another name, as `Metal032` is, names the texture.
    const isStem = all.some((other) => other.join(' ').startsWith(`${words.join(' ')} `));
    const atEnd = readEnd(words, all.length > 1 && !isStem);
    if (atEnd) return atEnd;
    // A role elsewhere counts if it sets this picture apart from the others, as in `normal_rock.png`.
    const own = words.filter((word) => !all.every((other) => other.includes(word)));
    const reading = readWord(own.join('')) ?? own.map(readWord).find(Boolean);
    const stem = words.filter((word) => !reading || !own.includes(word)).join(' ');
    return { rank: 0, ...reading, stem };
  });
}
