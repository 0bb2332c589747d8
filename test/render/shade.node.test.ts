import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bakeShade } from '../../src/render/bake/shade.js';
import { Environment } from '../../src/render/environment.js';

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
});
