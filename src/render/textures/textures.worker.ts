import { expose, transfer } from 'comlink';
import { discard } from '../../base/native.js';
import { colorlessMaps } from '../../terrain/paint/built-in-maps.js';
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import { makeCliff, makeNoise } from '../../terrain/paint/patterns.js';
import { resizeMaps } from './resize.js';
import { type Baked, bakeShade, type ShadeInput } from './shade.js';

let last: Baked | undefined;

const service = {
  makePatterns: (side: number) => ({ noise: makeNoise(), cliff: makeCliff(side) }),
  colorlessMaps,
  resize(maps: LayerMaps, side: number): LayerMaps {
    const resized = resizeMaps(maps, side);
    return transfer(resized, [resized.colorHeight.buffer, resized.normalRoughness.buffer]);
  },
  bakeShade(input: ShadeInput): Uint8Array {
    const texels = bakeShade(input, last);
    [last?.input.heights, last?.texels].forEach(discard);
    last = { input, texels };
    return texels;
  },
};

export type TextureService = typeof service;

expose(service);
