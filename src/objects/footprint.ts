/** The ground that an object covers, seen from above. */
import { dot, plus, transformed, type Triple, WORLD_AXES } from '../base/vectors.js';
import { type Bounds, grow } from '../terrain/space.js';
import { builtInMesh } from './built-in.js';
import { boundsOfParts, glbJsonOf, isBuiltIn, type ModelBounds } from './models.js';
import { axesOfPose, axesOfRotation } from './pose.js';
import { type Quaternion, type Thing, UPRIGHT, type WorldObject } from './types.js';

interface GltfNode {
  readonly children?: number[];
  readonly mesh?: number;
  readonly matrix?: number[];
  readonly translation?: Triple;
  readonly rotation?: Quaternion;
  readonly scale?: Triple;
}

interface Gltf {
  readonly scene?: number;
  readonly scenes: { nodes: number[] }[];
  readonly nodes: GltfNode[];
  readonly meshes: { primitives: { attributes: { POSITION: number } }[] }[];
  readonly accessors: Extent[];
}

type Extent = Pick<ModelBounds, 'min' | 'max'>;

const cornersOf = ({ min, max }: Extent): Triple[] =>
  [min, max].flatMap(([x]) => [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Triple => [x, y, z])));

const placed = (point: Triple, axes: readonly Triple[], scale: Triple, origin: Triple = [0, 0, 0]): Triple =>
  axes.reduce((sum, axis, index) => plus(sum, axis, point[index] * scale[index]), origin);

function extentOf(points: readonly Triple[]): Extent {
  const { min, max } = boundsOfParts([{ positions: Float32Array.from(points.flat()) }]);
  return { min, max };
}

/** From the bounds that glTF gives for every mesh, so no geometry is read. */
function extentOfGlb(glb: Uint8Array): Extent {
  const { scene = 0, scenes, nodes, meshes, accessors } = glbJsonOf(glb) as Gltf;
  const seen = new Set<number>();
  function cornersUnder(index: number): Triple[] {
    if (seen.has(index)) return [];
    seen.add(index);
    const { children = [], mesh, matrix, translation, rotation, scale = [1, 1, 1] } = nodes[index];
    const own = mesh === undefined ? [] : meshes[mesh].primitives;
    const corners = [
      ...own.flatMap(({ attributes }) => cornersOf(accessors[attributes.POSITION])),
      ...children.flatMap(cornersUnder),
    ];
    const axes = rotation ? axesOfRotation(rotation) : WORLD_AXES;
    return corners.map((point) =>
      matrix ? transformed(matrix, point) : placed(point, axes, scale, translation),
    );
  }
  return extentOf(scenes[scene].nodes.flatMap(cornersUnder));
}

/** A model that has not arrived, or cannot be read, counts as the box that stands in for it. */
export function extentOfModel(model: string, glb: Uint8Array | undefined): Extent {
  if (isBuiltIn(model)) return boundsOfParts([builtInMesh(model)]);
  try {
    if (glb) return extentOfGlb(glb);
  } catch {
    // It is not drawn either.
  }
  return extentOfModel('box', undefined);
}

/** In metres. */
export interface Footprint {
  readonly bounds: Bounds;
  covers(x: number, z: number): boolean;
}

/** The rectangle around an object that turns with it, `margin` metres wider on each side. */
export function footprintOfObject(object: WorldObject, extent: Extent, margin: number): Footprint {
  const tilted = axesOfPose({ turn: 0, tilt: object.tilt });
  const { min, max } = extentOf(cornersOf(extent).map((corner) => placed(corner, tilted, object.scale)));
  const { minX, minZ, maxX, maxZ } = grow({ minX: min[0], minZ: min[2], maxX: max[0], maxZ: max[2] }, margin);
  const [right, , back] = axesOfPose({ turn: object.turn, tilt: UPRIGHT });
  return {
    bounds: grow(
      { minX: object.x, minZ: object.z, maxX: object.x, maxZ: object.z },
      Math.max(-minX, maxX) + Math.max(-minZ, maxZ),
    ),
    covers(x, z) {
      const offset: Triple = [x - object.x, 0, z - object.z];
      const [across, along] = [dot(offset, right), dot(offset, back)];
      return across >= minX && across <= maxX && along >= minZ && along <= maxZ;
    },
  };
}

/** The room that a marker's flag takes, with some to spare. */
const MARKER_EXTENT: Extent = { min: [-1, 0, -1], max: [1, 3, 1] };

/** The upright box around some things, in metres. Undefined if there are none. */
export function boxOfThings(
  things: readonly Thing[],
  extentOf: (model: string) => Extent,
  groundAt: (x: number, z: number) => number,
) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const thing of things) {
    const isObject = thing.kind === 'object';
    const { min, max } = isObject ? extentOf(thing.model) : MARKER_EXTENT;
    const [axes, scale] = isObject ? [axesOfPose(thing), thing.scale] : [WORLD_AXES, [1, 1, 1]];
    const origin = [thing.x, thing.height + (thing.fixed ? 0 : groundAt(thing.x, thing.z)), thing.z];
    for (let axis = 0; axis < 3; axis++) {
      let [least, most] = [origin[axis], origin[axis]];
      for (let own = 0; own < 3; own++) {
        const reach = axes[own][axis] * scale[own];
        least += Math.min(reach * min[own], reach * max[own]);
        most += Math.max(reach * min[own], reach * max[own]);
      }
      low[axis] = Math.min(low[axis], least);
      high[axis] = Math.max(high[axis], most);
    }
  }
  const [[minX, minY, minZ], [maxX, maxY, maxZ]] = [low, high];
  return things.length > 0 ? { minX, minY, minZ, maxX, maxY, maxZ } : undefined;
}
