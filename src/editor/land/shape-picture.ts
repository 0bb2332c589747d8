/** Shaded pictures of land that exists only as a formula: starting worlds and stamps. */
import type { Creation } from '../../terrain/creation.js';
import { baseShapeOf } from '../../terrain/hex/relief.js';
import type { SmoothShape } from '../../terrain/presets/gullies.js';
import type { SampleRequest, TerrainSource } from '../../terrain/source.js';
import { type Block, BLOCK_CELLS } from '../../terrain/space.js';
import { type TopView, topViewOf } from '../review/top-view.js';

type Color = readonly number[];
type Tints = readonly (readonly [height: number, color: Color])[];

/** By height in cells. */
const ISLAND: Tints = [
  [-16, [32, 84, 124]],
  [-0.01, [84, 184, 190]],
  [0, [232, 214, 164]],
  [2, [224, 206, 156]],
  [3, [128, 172, 82]],
  [30, [104, 146, 78]],
  [46, [158, 150, 138]],
  [66, [176, 170, 164]],
  [76, [250, 250, 255]],
];
const INLAND: Tints = [
  [0, [128, 172, 82]],
  [45, [116, 152, 82]],
  [62, [158, 150, 138]],
  [80, [176, 170, 164]],
  [92, [250, 250, 255]],
];
const DESERT: Tints = [
  [0, [196, 170, 112]],
  [14, [204, 126, 80]],
  [36, [214, 146, 94]],
  [48, [222, 188, 128]],
];
const STAMP: Color = [255, 244, 224];
/** A stamp is pictured this tall against its radius. */
const STAMP_HEIGHT = 0.8;

function tintAt(tints: Tints, height: number): Color {
  const next = tints.findIndex(([from]) => from > height);
  if (next <= 0) return tints.at(next)![1];
  const [[low, from], [high, to]] = [tints[next - 1], tints[next]];
  return from.map((value, channel) => value + ((to[channel] - value) * (height - low)) / (high - low));
}

function sourceOf([east, south]: Block, cell: number, shape: SmoothShape): TerrainSource {
  const blocks = Array.from({ length: east * south }, (_, index): Block => [
    index % east,
    Math.floor(index / east),
  ]);
  const sampled = ({ x, z, columns, rows, stride = 1 }: SampleRequest) => ({
    heights: new Float32Array(columns * rows).map((_, index) =>
      shape(x + stride * (index % columns), z + stride * Math.floor(index / columns)),
    ),
  });
  return {
    layout: { cell, blocks },
    sample: (requests) => Promise.resolve(requests.map(sampled)),
    onChange: () => () => {},
  };
}

export async function startingPicture(creation: Creation, longestSide: number): Promise<TopView> {
  const { blocks, cell, preset, hex } = creation;
  const tints = preset === 'island' ? ISLAND : preset === 'canyon' ? DESERT : INLAND;
  const cellsPerMetre = hex
    ? 8 / hex.step
    : 1 / cell / Math.sqrt(preset === 'island' ? Math.min(...blocks) / 4 : 1);
  const source = sourceOf(blocks, cell, baseShapeOf(creation));
  return (await topViewOf(source, longestSide, (metres) => tintAt(tints, metres * cellsPerMetre)))!;
}

/** `shape` lies over the square from −1 to 1. The picture is clear where it is level. */
export async function stampPicture(shape: SmoothShape): Promise<TopView> {
  const half = BLOCK_CELLS / 2;
  const heights: number[] = [];
  const heightAt: SmoothShape = (x, z) => {
    heights.push(shape(x / half - 1, z / half - 1));
    return STAMP_HEIGHT * half * heights[heights.length - 1];
  };
  const picture = (await topViewOf(sourceOf([1, 1], 1, heightAt), BLOCK_CELLS, () => STAMP))!;
  heights.forEach((height, pixel) => (picture.data[4 * pixel + 3] = Math.min(255, 4000 * Math.abs(height))));
  return picture;
}
