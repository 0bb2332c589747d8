/** Coordinate systems as text: well-known text (WKT) in OGC's and Esri's dialects, and ArcInfo's older keywords. */
import type { Heightmap } from '../heightmap.js';
import { sidecarNumber } from '../text.js';
import type { Ellipsoid, Projection } from './projection.js';
import { metresOfName, WEB_MERCATOR } from './system.js';

/** What a text says of the map and of its heights. Empty if it is no coordinate system. */
export type Reference = Pick<Heightmap, 'system' | 'heightUnit'>;

/** `KEYWORD["name", 1, CHILD[…]]` */
interface Clause {
  readonly keyword: string;
  name?: string;
  readonly numbers: number[];
  readonly children: Clause[];
}

const TOKEN = /["“”]([^"“”]*)["“”]|\b([a-z_]\w*)\s*[[(]|([\])])|([-+]?[\d.]+(?:e[-+]?\d+)?)/gi;
const MAX_DEPTH = 16;

/** The outermost clauses, of which Esri writes the vertical system as a second one. None if they do not all close. */
function parseWkt(text: string): Clause[] {
  const open: Clause[] = [{ keyword: '', numbers: [], children: [] }];
  for (const [, name, keyword, close, number] of text.replaceAll('−', '-').matchAll(TOKEN)) {
    const clause = open.at(-1)!;
    if (keyword) {
      const child = { keyword: keyword.toUpperCase(), numbers: [], children: [] };
      clause.children.push(child);
      if (open.push(child) > MAX_DEPTH) return [];
    } else if (close) {
      if (open.length > 1) open.pop();
    } else if (number) clause.numbers.push(sidecarNumber(number));
    else clause.name ??= name;
  }
  return open.length === 1 ? open[0].children : [];
}

/** The clauses with such a keyword at any depth, each before those inside it. */
const findAll = (clauses: readonly Clause[], keyword: RegExp): Clause[] =>
  clauses.flatMap((clause) => [
    ...(keyword.test(clause.keyword) ? [clause] : []),
    ...findAll(clause.children, keyword),
  ]);

/** In metres or radians. WKT 2 may give it with each axis. */
function unitOf({ children }: Clause): number | undefined {
  const own = children.flatMap((child) => (child.keyword === 'AXIS' ? child.children : [child]));
  return own.find(({ keyword, numbers }) => keyword.endsWith('UNIT') && numbers[0] > 0)?.numbers[0];
}

function ellipsoidOf(system: Clause): Ellipsoid | undefined {
  const [clause] = findAll([system], /^(SPHEROID|ELLIPSOID)$/);
  if (!(clause?.numbers[0] > 0)) return undefined;
  const [radius, inverseFlattening] = clause.numbers;
  return {
    radius: radius * (unitOf(clause) ?? 1),
    flattening: inverseFlattening > 1 ? 1 / inverseFlattening : 0,
  };
}

const wordsOf = (clause: Clause | undefined) => clause?.name?.toLowerCase().replaceAll('_', ' ') ?? '';

const METHODS: [Projection['kind'], names: RegExp][] = [
  ['mercator', /^mercator/],
  ['equirectangular', /^(equirectangular|equidistant cylindrical|plate carr)/],
  ['equal-area', /cylindrical equal area|^behrmann/],
  ['polar', /^polar stereographic|^stereographic \w+ pole/],
];

function projectionOf(projected: Clause, method: string): Projection | undefined {
  const parameters = findAll([projected], /^PARAMETER$/);
  const valueOf = (name: RegExp) => parameters.find((clause) => name.test(wordsOf(clause)))?.numbers[0];
  const origin = valueOf(/latitude of (natural )?origin/);
  const isAtPole = method === 'stereographic' && Math.abs(origin ?? 0) === 90;
  const kind = isAtPole ? 'polar' : METHODS.find(([, names]) => names.test(method))?.[0];
  return (
    kind && {
      kind,
      trueLatitude: valueOf(/standard parallel/) ?? (kind === 'polar' ? origin : undefined),
      scale: valueOf(/scale factor/),
      falseEasting: valueOf(/false easting/),
      falseNorthing: valueOf(/false northing/),
    }
  );
}

function systemOfWkt(clauses: readonly Clause[]): Reference['system'] {
  const [system] = findAll(clauses, /^((PROJ|GEOG)(CS|CRS)|GEODCRS|LOCAL_CS|ENGCRS)$/);
  const unit = system && unitOf(system);
  if (!unit) return undefined;
  const ellipsoid = ellipsoidOf(system);
  if (system.keyword.startsWith('GEO')) return { degrees: (unit * 180) / Math.PI, ellipsoid };
  const method = wordsOf(findAll([system], /^(PROJECTION|METHOD)$/)[0]);
  if (/(pseudo|web|global).mercator|auxiliary sphere/.test(`${wordsOf(system)} ${method}`))
    return WEB_MERCATOR;
  return { name: system.name, metres: unit, ellipsoid, projection: projectionOf(system, method) };
}

/** Lines such as "Projection UTM", "Units METERS" and "Zunits NO". A unit may be a number: so many to the metre. */
function parseArcInfo(text: string): Reference {
  const valueOf = (key: string) =>
    new RegExp(`^[ \\t]*${key}[ \\t]+(\\S+)`, 'im').exec(text)?.[1].toLowerCase() ?? '';
  const metresOf = (unit: string) => metresOfName(unit) ?? (Number(unit) > 0 ? 1 / Number(unit) : undefined);
  const [projection, unit] = [valueOf('projection'), valueOf('units')];
  const heightUnit = metresOf(valueOf('zunits'));
  if (projection === 'geographic') return { system: { degrees: unit === 'ds' ? 1 / 3600 : 1 }, heightUnit };
  const metres = metresOf(unit);
  // Mercator's parameters follow as bare numbers, which are not read.
  return projection && projection !== 'mercator' && metres ? { system: { metres }, heightUnit } : {};
}

export function parseReference(text: string): Reference {
  const clauses = parseWkt(text);
  const system = systemOfWkt(clauses);
  if (!system) return parseArcInfo(text);
  const [vertical] = findAll(clauses, /^VERT(_?CS|CRS)$/);
  return { system, heightUnit: vertical && unitOf(vertical) };
}
