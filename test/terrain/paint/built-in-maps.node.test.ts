import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { builtInMaps } from '../../../src/terrain/paint/built-in-maps.js';
import { channelsOf, MATERIALS } from '../../../src/terrain/paint/layers.js';

const SIDE = 128;
const channel = (texels, index) => Array.from({ length: SIDE * SIDE }, (_, i) => texels[4 * i + index]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

for (const material of MATERIALS) {
  describe(`the built-in ${material}`, () => {
    const { colorHeight, normalRoughness } = builtInMaps(material, '#8a5a40', SIDE);
    const heights = channel(colorHeight, 3);
    const heightAt = (x, y) => heights[((y + SIDE) % SIDE) * SIDE + ((x + SIDE) % SIDE)];

    it('averages the chosen colour, and is grey all over when that is grey', () => {
      for (const [index, wanted] of channelsOf('#8a5a40').entries())
        assert.ok(Math.abs(mean(channel(colorHeight, index)) - wanted) < 2.5);
      const ash = builtInMaps(material, '#6b6b6b', SIDE).colorHeight;
      assert.deepEqual(channel(ash, 0), channel(ash, 1));
      assert.deepEqual(channel(ash, 2), channel(ash, 1));
    });

    it('has no seam where it repeats', () => {
      const stepAt = (line) =>
        mean(
          Array.from(
            { length: SIDE },
            (_, i) =>
              Math.abs(heightAt(line, i) - heightAt(line - 1, i)) +
              Math.abs(heightAt(i, line) - heightAt(i, line - 1)),
          ),
        );
      assert.ok(stepAt(0) < 1.1 * Math.max(...Array.from({ length: SIDE - 1 }, (_, i) => stepAt(i + 1))));
    });

    it('has relief, with normals that lean downhill and green up', () => {
      const agreement = (index, dx, dy) =>
        mean(
          channel(normalRoughness, index).map((lean, i) => {
            const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
            return Math.sign((lean - 127.5) * (heightAt(x - dx, y - dy) - heightAt(x + dx, y + dy)));
          }),
        );
      assert.ok(agreement(0, 1, 0) > 0.8 && agreement(1, 0, -1) > 0.8);
      assert.ok(mean(channel(normalRoughness, 1).map((lean) => Math.abs(lean - 127.5))) > 5);
    });
  });
}
