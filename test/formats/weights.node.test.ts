import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, it } from 'node:test';
import { bakeWeights } from '../../src/formats/export/surface.js';
import { fractal } from '../../src/terrain/presets/noise.js';

describe('the weights of a world with no rules or settings', () => {
  const side = 200;
  const values = new Float32Array(side * side).map((_, i) =>
    i % 997 === 0 ? NaN : 40 + 90 * fractal((i % side) / 120, Math.floor(i / side) / 120, 1, 4),
  );
  const paint = new Uint8Array(8 * values.length).map((_, i) => (i % 61 === 0 ? i % 256 : 0));
  const digest = (sea, seaLevel, top) => {
    const climate = { scene: { sea, seaLevel }, landRange: [-30, top] } as const;
    const weights = bakeWeights({ width: side, height: side, values, paint }, 1.5, climate, { x: 0, z: 0 });
    return createHash('sha256').update(weights).digest('hex').slice(0, 16);
  };

  it('are those that release 09964d8 exported, even where a hidden sea moved the snow', () => {
    const digests = [digest(true, 12, 100), digest(false, 0, 80), digest(false, -20, 130)];
    assert.deepEqual(digests, ['a55c7f7c90f70428', 'a4bf74334b1648ca', '1f31868a132c654b']);
  });
});
