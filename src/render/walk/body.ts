/** The part of a walker that bumps into things: an upright ellipsoid, moved by Babylon's collisions. */
import { Collider } from '@babylonjs/core/Collisions/collider.js';
import '@babylonjs/core/Collisions/collisionCoordinator.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { dot, minus, plus, type Triple, unit } from '../../base/vectors.js';
import { type Scene, Vector3 } from '../babylon.js';
import { castAtMeshes } from './collision-mesh.js';

// Without this, Babylon also meets triangles from behind, and then pushes the collider through them.
Collider.DoubleSidedCheck = true;

/** How many surfaces one move may slide along. */
const MAX_SLIDES = 3;
/** The directions in which the body feels for objects that have been put into it. */
const FEELERS = Array.from({ length: 8 }, (_, i): Triple => [
  Math.cos((i * Math.PI) / 4),
  0,
  Math.sin((i * Math.PI) / 4),
]);

/** In metres; heights are above the feet. */
export interface BodyShape {
  readonly radius: number;
  readonly bottom: number;
  readonly top: number;
}

/** The part of a level move that runs along a surface or away from it. */
export function withoutApproach(move: Triple, [x, , z]: Triple): Triple {
  const away = unit([x, 0, z]);
  return plus(move, away, -Math.min(0, dot(move, away)));
}

/** It keeps no place of its own: every position that it takes or gives is that of the feet. */
export class Body {
  private readonly mesh: Mesh;
  private hasCollided = false;

  constructor(
    scene: Scene,
    private readonly shape: BodyShape,
  ) {
    const { radius, bottom, top } = shape;
    this.mesh = new Mesh('body', scene);
    this.mesh.ellipsoid.set(radius, (top - bottom) / 2, radius);
    this.mesh.ellipsoidOffset.set(0, (top + bottom) / 2, 0);
    this.mesh.onCollideObservable.add(() => (this.hasCollided = true));
  }

  /** The meshes that stop it. */
  set surroundings(meshes: Mesh[]) {
    this.mesh.surroundingMeshes = meshes;
  }

  /**
   * Where a level move ends. Babylon's own sliding would carry the round body up cliffs and over ledges, so it only
   * tells which way a surface faces, and the rest of the move runs level along that surface.
   */
  moveAcross(from: Triple, move: Triple): Triple {
    if (move[0] === 0 && move[2] === 0) return from;
    let [place, rest] = [from, move];
    for (let slide = 0; slide < MAX_SLIDES; slide++) {
      const target = plus(place, rest);
      const contact = this.sweep(place, rest, 1);
      if (!contact) return target;
      const deflection = minus(this.sweep(place, rest, 2) ?? target, target);
      place = [contact[0], from[1], contact[2]];
      rest = withoutApproach(minus(target, place), deflection);
    }
    return place;
  }

  /** Where a move straight up or down ends if something is in its way. A fall slides off what it meets. */
  stopOnWayTo(from: Triple, height: number): Triple | undefined {
    if (height === from[1]) return undefined;
    return this.sweep(from, [0, height - from[1], 0], height < from[1] ? MAX_SLIDES : 1);
  }

  /** The nearby place at which the body is clear of these meshes. Babylon only stops what moves into a mesh. */
  makeRoom(feet: Triple, meshes: Mesh[]): Triple {
    const { radius } = this.shape;
    return FEELERS.reduce((place, direction) => {
      const hit = castAtMeshes(meshes, plus(place, [0, this.mesh.ellipsoidOffset.y, 0]), direction, radius);
      return hit ? plus(place, direction, hit.distance - radius) : place;
    }, feet);
  }

  /** Where a move ends if it meets anything. It slides along each surface, until it has met `contacts` of them. */
  private sweep(from: Triple, move: Triple, contacts: number): Triple | undefined {
    const { mesh } = this;
    mesh.position.set(...from);
    mesh.computeWorldMatrix(true);
    mesh.collisionRetryCount = contacts;
    this.hasCollided = false;
    const { x, y, z } = mesh.moveWithCollisions(new Vector3(...move)).position;
    return this.hasCollided ? [x, y, z] : undefined;
  }
}
