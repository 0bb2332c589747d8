import { expose, transfer } from 'comlink';
import { discard } from '../../terrain/discard.js';
import { makePatterns } from './patterns.js';
import { bakeShade, type ShadeInput } from './shade.js';

const oven = {
  makePatterns,
  bakeShade(input: ShadeInput): Uint8Array {
    const texels = bakeShade(input);
    discard(input.heights);
    return transfer(texels, [texels.buffer]);
  },
};

export type Oven = typeof oven;

expose(oven);
