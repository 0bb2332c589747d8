import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Environment } from '../../../src/render/environment.js';
import { bakeShade } from '../../../src/render/textures/shade.js';
import { seededRandom } from '../support.js';

const SIDE = 101;

function bake(height, settings = {}) {
  const environment = new Environment();
  environment.update(settings);
  const heights = Float32Array.from({ length: SIDE * SIDE }, (_, i) =>
    height((i % SIDE) - 50, Math.floor(i / SIDE) - 50),
  );
  const texels = bakeShade({
    heights,
    columns: SIDE,
    rows: SIDE,
    spacing: 1,
    sun: environment.sunDirection,
    seaLevel: -Infinity,
  });
  return (x, z) => {
    const at = 2 * ((Math.round(z) + 50) * SIDE + Math.round(x) + 50);
    return { sunlight: texels[at], openness: texels[at + 1] };
  };
}

describe('baked shade', () => {
  it('casts a tower’s shadow away from the sun, as long as the tower is tall at 45°', () => {
    const tower = (x, z) => (Math.hypot(x, z) <= 8 ? 20 : 0);
    for (const sunAzimuth of [0, 30, 90, 135, 200, 290]) {
      const at = bake(tower, { sunAzimuth, sunElevation: 45 });
      const radians = (sunAzimuth * Math.PI) / 180;
      const sunlight = (metres) => at(-metres * Math.sin(radians), metres * Math.cos(radians)).sunlight;
      assert.deepEqual([-15, 0, 15, 21, 32].map(sunlight), [255, 255, 0, 0, 255], `azimuth ${sunAzimuth}`);
    }
  });

  it('darkens hollows and lightens ridges, but neither an even slope nor the land’s edge', () => {
    assert.ok(bake((x) => Math.abs(x))(0, 0).openness < 80);
    assert.ok(bake((x) => -Math.abs(x))(0, 0).openness > 176);
    assert.equal(bake((x) => (x > 0 ? NaN : x))(0, 0).openness, 128);
  });

  it('is the same whether or not it builds on an earlier bake', () => {
    const random = seededRandom(4);
    const below = (count) => Math.floor(random() * count);
    const [columns, rows, sun] = [61, 43, new Environment().sunDirection];
    const heights = Float32Array.from({ length: columns * rows }, () => 3 * random());
    let earlier;
    for (let round = 0; round < 60; round++) {
      for (let changes = round % 3; changes > 0; changes--)
        heights[below(heights.length)] = below(5) === 0 ? NaN : 40 * random();
      const shape = round < 50 ? { columns, rows } : { columns: rows, rows: columns };
      const input = { heights: heights.slice(), ...shape, spacing: round < 40 ? 1 : 2, sun, seaLevel: 1 };
      earlier = { input, texels: bakeShade(input, earlier) };
      assert.deepEqual(earlier.texels, bakeShade(input), `round ${round}`);
    }
  });
});
