/** The solid objects around a walker, as one collision mesh. */
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { minus, size, type Triple, WORLD_AXES } from '../../base/vectors.js';
import type { Scene } from '../babylon.js';
import { type Standing, trianglesNear } from '../objects/placement.js';
import { collisionMesh, type MeshPart, surfaceUnder } from './collision-mesh.js';

/** Metres from the feet within which triangles are kept, and how far the feet may stray before they are found anew. */
const REACH = 4;
const SLACK = 1.5;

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

/** Only the triangles in reach are taken, because Babylon tests every triangle of a part and a model may have many. */
function partOf({ model, matrix }: Standing, place: Triple): MeshPart {
  const triangles = trianglesNear(model.hull, matrix, place, WORLD_AXES, REACH);
  const front = Array.from({ length: 3 * triangles.length }, (_, index) => index);
  // An imported model may be open or mirrored, so both of its sides are solid.
  const back = model.style === 'imported' ? front.toReversed() : [];
  return { positions: triangles.flat(2), indices: [...front, ...back] };
}

export class Obstacles {
  /** Empty if no triangle is in reach. */
  meshes: Mesh[] = [];
  private standing: Standing[] = [];
  /** The id of the object that each part of the mesh comes from. */
  private owners: string[] = [];
  private gathered?: { place: Triple; version: number };
  private hasChanged = false;

  constructor(
    private readonly solids: Solids,
    private readonly scene: Scene,
  ) {}

  /** Brings the mesh up to date around a place. */
  gather(place: Triple): void {
    const { version } = this.solids;
    if (this.gathered?.version === version && size(minus(place, this.gathered.place)) < SLACK) return;
    this.hasChanged ||= this.gathered?.version !== version;
    this.gathered = { place, version };
    this.standing = this.solids.solidsNear(place, REACH);
    const parts = this.standing
      .map((standing) => ({ ...partOf(standing, place), owner: standing.object.id }))
      .filter(({ indices }) => indices.length > 0);
    this.owners = parts.map(({ owner }) => owner);
    this.meshes[0]?.dispose();
    const mesh = collisionMesh('objects', parts, this.scene);
    this.meshes = mesh ? [mesh] : [];
  }

  /** Whether an object has come, gone or moved since this was last asked. */
  takeChange(): boolean {
    const { hasChanged } = this;
    this.hasChanged = false;
    return hasChanged;
  }

  /** How high an object stands now, wherever it has been lifted to above or below a place. */
  heightOf(id: string, place: Triple): number | undefined {
    const isIt = ({ object }: Standing) => object.id === id;
    return (this.standing.find(isIt) ?? this.solids.solidsNear(place, 50 * REACH).find(isIt))?.matrix[13];
  }

  /** The highest surface under a point. */
  floorUnder(point: Triple): Floor | undefined {
    const hit = surfaceUnder(this.meshes, point);
    return hit && { height: hit.height, normal: hit.normal, object: this.owners[hit.part] };
  }
}
