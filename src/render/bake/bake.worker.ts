import { expose } from 'comlink';
import { discard } from '../../terrain/discard.js';
import { makePatterns } from './patterns.js';
import { type Baked, bakeShade, type ShadeInput } from './shade.js';

let last: Baked | undefined;

const oven = {
  makePatterns,
  bakeShade(input: ShadeInput): Uint8Array {
    const texels = bakeShade(input, last);
    [last?.input.heights, last?.texels].forEach(discard);
    last = { input, texels };
    return texels;
  },
};

export type Oven = typeof oven;

expose(oven);
