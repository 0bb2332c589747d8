import { expose, transfer } from 'comlink';
import { makePatterns } from './patterns.js';
import { bakeShade, type ShadeInput } from './shade.js';

const oven = {
  makePatterns,
  bakeShade(input: ShadeInput): Uint8Array {
    const texels = bakeShade(input);
    return transfer(texels, [texels.buffer]);
  },
};

export type Oven = typeof oven;

expose(oven);
