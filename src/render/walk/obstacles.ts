/** The triangles of the solid objects around a walker. */
import { clamp } from '../../base/clamp.js';
import { cross, dot, minus, normalOf, plus, size, type Triple, WORLD_AXES } from '../../base/vectors.js';
import { distanceTo, type Standing, type MeshTriangle, trianglesNear } from '../objects/placement.js';

/** Metres from the feet within which triangles are kept, and how far the feet may stray before they are found anew. */
const REACH = 4;
const SLACK = 1.5;
const DOWN: Triple = [0, -1, 0];

export interface Solids {
  /** Changes whenever an object does. */
  readonly version: number;
  solidsNear(place: Triple, reach: number): Standing[];
}

export interface Floor {
  readonly height: number;
  readonly normal: Triple;
  /** The object that it belongs to, if it is not the ground. */
  readonly object?: string;
}

function nearestOnEdge(a: Triple, b: Triple, point: Triple): Triple {
  const edge = minus(b, a);
  return plus(a, edge, clamp(dot(minus(point, a), edge) / (dot(edge, edge) || 1), 0, 1));
}

function nearestOn([a, b, c]: MeshTriangle, point: Triple): Triple {
  const normal = normalOf(a, b, c);
  const edges = [
    [a, b],
    [b, c],
    [c, a],
  ];
  if (edges.every(([from, to]) => dot(cross(minus(to, from), minus(point, from)), normal) > 0)) {
    return plus(point, normal, dot(minus(a, point), normal));
  }
  return edges
    .map(([from, to]) => nearestOnEdge(from, to, point))
    .reduce((best, other) => (size(minus(other, point)) < size(minus(best, point)) ? other : best));
}

const comesWithin = ([a, b, c]: MeshTriangle, place: Triple, reach: number): boolean =>
  place.every(
    (value, axis) =>
      Math.min(a[axis], b[axis], c[axis]) <= value + reach &&
      Math.max(a[axis], b[axis], c[axis]) >= value - reach,
  );

export class Obstacles {
  private faces: { triangle: MeshTriangle; object: string }[] = [];
  private standing: Standing[] = [];
  private gathered?: { place: Triple; version: number };

  constructor(private readonly solids: Solids) {}

  gather(place: Triple): void {
    const { version } = this.solids;
    if (this.gathered?.version === version && size(minus(place, this.gathered.place)) < SLACK) return;
    this.gathered = { place, version };
    this.standing = this.solids.solidsNear(place, REACH);
    this.faces = this.standing.flatMap(({ model, matrix, object }) =>
      trianglesNear(model.hull, matrix, place, WORLD_AXES, REACH).map((triangle) => ({
        triangle,
        object: object.id,
      })),
    );
  }

  /** How high an object stands now, wherever it has been lifted to above or below a place. */
  heightOf(id: string, place: Triple): number | undefined {
    const isIt = ({ object }: Standing) => object.id === id;
    return (this.standing.find(isIt) ?? this.solids.solidsNear(place, 50 * REACH).find(isIt))?.matrix[13];
  }

  /** The highest surface under a point. */
  floorUnder(point: Triple): Floor | undefined {
    let floor: Floor | undefined;
    for (const { triangle, object } of this.faces) {
      const height = point[1] - distanceTo(triangle, point, DOWN);
      if (height <= (floor?.height ?? -Infinity)) continue;
      const normal = normalOf(...triangle);
      floor = { height, object, normal: normal[1] < 0 ? minus([0, 0, 0], normal) : normal };
    }
    return floor;
  }

  /** The shortest move that takes a ball out of the surface that it is deepest in. */
  pushOut(centre: Triple, radius: number): Triple | undefined {
    let [least, away]: [number, Triple | undefined] = [radius - 1e-4, undefined];
    for (const { triangle } of this.faces) {
      if (!comesWithin(triangle, centre, radius)) continue;
      const offset = minus(centre, nearestOn(triangle, centre));
      if (size(offset) > 0 && size(offset) < least) [least, away] = [size(offset), offset];
    }
    return away && plus([0, 0, 0], away, radius / least - 1);
  }
}
