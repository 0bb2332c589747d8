/** The land from straight above, as a picture. */
import type { ChangeMap } from '../../engine/review/change-map.js';
import type { TintPicture } from '../../engine/review/tint.js';
import type { TerrainSource } from '../../terrain/source.js';
import { extentOf } from '../../terrain/space.js';

/** Pixel (0, 0) shows vertex (x, z), and its neighbours lie `stride` vertices on. */
export type TopView = TintPicture & { readonly x: number; readonly z: number; readonly stride: number };

/** Hill shading, lit from the north-west. Where there is no land it is clear. Undefined if there is none at all. */
export async function topViewOf(
  source: TerrainSource,
  longestSide: number,
  colorAt: (metres: number) => readonly number[],
): Promise<TopView | undefined> {
  const { blocks = [], cell = 1 } = source.layout ?? {};
  const extent = extentOf(blocks);
  if (!extent) return undefined;
  const { minX: x, minZ: z, maxX, maxZ } = extent;
  const stride = Math.ceil(Math.max(maxX - x, maxZ - z) / longestSide);
  const [width, height] = [maxX - x, maxZ - z].map((cells) => Math.floor(cells / stride) + 1);
  const [{ heights }] = await source.sample([{ x, z, columns: width, rows: height, stride }]);
  const data = new Uint8Array(4 * width * height);
  heights.forEach((metres, pixel) => {
    if (Number.isNaN(metres)) return;
    const slopeTo = (other: number) => (heights[other] - metres) / (stride * cell) || 0;
    const east = (pixel + 1) % width === 0 ? 0 : slopeTo(pixel + 1);
    const south = slopeTo(pixel + width);
    const light = 0.55 + 0.45 * Math.max(0, (1 + 0.7 * (east + south)) / Math.hypot(1, east, south));
    colorAt(metres).forEach((value, channel) => (data[4 * pixel + channel] = Math.min(255, value * light)));
    data[4 * pixel + 3] = 255;
  });
  return { x, z, stride, width, height, data };
}

/** Blends a change map's tint into the view. */
export function overlay(view: TopView, map: ChangeMap, tint: TintPicture): void {
  const { data } = view;
  for (let pixel = 0; pixel < view.width * view.height; pixel++) {
    const column = Math.floor((view.x + (pixel % view.width) * view.stride - map.x) / map.stride);
    const row = Math.floor((view.z + Math.floor(pixel / view.width) * view.stride - map.z) / map.stride);
    if (column < 0 || row < 0 || column >= map.width || row >= map.height) continue;
    const from = 4 * (row * map.width + column);
    const share = tint.data[from + 3] / 255;
    for (let channel = 0; channel < 3; channel++)
      data[4 * pixel + channel] += Math.round(
        (tint.data[from + channel] - data[4 * pixel + channel]) * share,
      );
  }
}
