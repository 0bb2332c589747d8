import { expose } from 'comlink';
import { discard } from '../../base/native.js';
import { makePatterns } from './patterns.js';
import { type Baked, bakeShade, type ShadeInput } from './shade.js';

let last: Baked | undefined;

const service = {
  makePatterns,
  bakeShade(input: ShadeInput): Uint8Array {
    const texels = bakeShade(input, last);
    [last?.input.heights, last?.texels].forEach(discard);
    last = { input, texels };
    return texels;
  },
};

export type TextureService = typeof service;

expose(service);
