import { cosDegrees, sinDegrees } from '../../base/angles.js';
import { InputError } from '../../base/input-error.js';
import { mix } from '../../base/interpolation.js';
import { decodeHeightAsset } from '../height-asset.js';
import {
  asset,
  choice,
  height,
  length,
  number,
  optional,
  point,
  seed,
  type Values,
  withDefault,
} from '../parameters/index.js';
import type { SmoothShape } from '../presets/gullies.js';
import { smoothstep } from '../presets/noise.js';
import type { Canvas } from '../replay/canvas.js';
import { Aspect } from '../replay/tiles.js';
import { TILE_VERTICES, tileBounds, toUnits } from '../space.js';
import { defineTool } from '../tool.js';
import { dabArea } from './brush.js';
import { checkMirror, mirrorParameter, reflectionsOf, withImages } from './mirror.js';
import { STAMP_SHAPES, type StampName } from './stamp-shapes.js';

export const MAX_STAMP_RADIUS = 512;
/** In a stamp's asset, this value stands for the stamp's full height. */
export const STAMP_FULL_HEIGHT = 65_535;
/** The share of a picture's half-width over which it fades into the ground. */
const PICTURE_RIM = 0.2;

const parameters = {
  shape: withDefault(choice('A built-in shape.', Object.keys(STAMP_SHAPES) as StampName[]), 'mountain'),
  asset: optional(asset('An imported heightmap to use in place of the shape.')),
  at: point('Its centre.'),
  radius: length('From its centre to its side.', { min: 1, max: MAX_STAMP_RADIUS }),
  height: height('How far it lifts the ground. A negative one digs.'),
  rotation: withDefault(
    number('Clockwise, seen from above.', { min: -360, max: 360, unit: '°', steps: 10 }),
    0,
  ),
  seed: seed('Varies a built-in shape.'),
  mirror: mirrorParameter,
};
type Stamp = Values<typeof parameters>;

/** A picture over the square from −1 to 1, keeping its proportions. */
export function pictureShape(bytes: Uint8Array): SmoothShape {
  const { columns, rows, heights } = decodeHeightAsset(bytes);
  if (columns < 2 || rows < 2) throw new InputError('A stamp needs at least 2×2 samples.');
  const [halfWidth, halfDepth] = [(columns - 1) / 2, (rows - 1) / 2];
  const half = Math.max(halfWidth, halfDepth);
  return (x, z) => {
    const fade =
      smoothstep(1, 1 - PICTURE_RIM, Math.abs(x * half) / halfWidth) *
      smoothstep(1, 1 - PICTURE_RIM, Math.abs(z * half) / halfDepth);
    if (fade === 0) return 0;
    const [across, down] = [halfWidth + x * half, halfDepth + z * half];
    const [column, row] = [Math.min(Math.floor(across), columns - 2), Math.min(Math.floor(down), rows - 2)];
    const along = (first: number) => mix(heights[first], heights[first + 1], across - column);
    const first = row * columns + column;
    return (fade * mix(along(first), along(first + columns), down - row)) / STAMP_FULL_HEIGHT;
  };
}

/** A turned picture reaches as far as its corners. */
const reachOf = ({ asset, radius }: Stamp): number => (asset ? Math.SQRT2 * radius : radius);

/** Fills the list at `values` with a stamp's height at `count` places. Each list is in the kernels' memory. */
type Sampler = (values: number, xs: number, zs: number, count: number) => void;

function samplerOf({ runtime, base }: Canvas, { asset, shape, seed }: Stamp): Sampler {
  const shapeIndex = Object.keys(STAMP_SHAPES).indexOf(shape);
  if (!asset) return (...lists) => runtime.kernels.sampleLandform(...lists, shapeIndex, seed);
  const picture = pictureShape(base.assets.get(asset) ?? new Uint8Array());
  return (valuesAt, xsAt, zsAt, count) => {
    const [values, xs, zs] = [valuesAt, xsAt, zsAt].map((address) => runtime.doubles(address, count));
    for (let index = 0; index < count; index++) values[index] = picture(xs[index], zs[index]);
  };
}

function press(canvas: Canvas, stamp: Stamp): void {
  const { runtime } = canvas;
  const { kernels } = runtime;
  const { at, radius, rotation } = stamp;
  const sample = samplerOf(canvas, stamp);
  const [cos, sin] = [cosDegrees(rotation) / radius, sinDegrees(rotation) / radius];
  const [units, reach] = [toUnits(stamp.height), reachOf(stamp)];
  const [values, xs, zs] = [0, 1, 2].map(() => runtime.scratch(8 * TILE_VERTICES));
  kernels.useStamp(at.x, at.z, reach, cos, sin);
  for (const key of canvas.landTiles()) {
    const { minX, minZ } = tileBounds(key);
    const page = canvas.page(key);
    for (const { xx, xz, x0, zx, zz, z0 } of reflectionsOf(stamp.mirror)) {
      const count = kernels.listStampPlaces(xs, zs, minX, minZ, xx, xz, x0, zx, zz, z0);
      sample(values, xs, zs, count);
      kernels.mergeStampImage(values, count);
    }
    kernels.pressStamp(page, units);
  }
}

export const stamp = defineTool({
  name: 'stamp',
  description: 'Adds a landform to the ground: a built-in one, or an imported heightmap.',
  parameters,
  example: { tool: 'stamp', shape: 'mountain', at: [128, 128], radius: 48, height: 30, rotation: 20 },
  check: ({ at, mirror }) => checkMirror([at], mirror),
  assets: ({ asset }) => (asset ? [asset] : []),
  assetKind: () => 'heights',
  land: {
    areas: (stamp) => withImages([stamp.at], stamp.mirror).map((image) => dabArea(image, reachOf(stamp))),
    changes: Aspect.shape,
    apply: press,
  },
});
