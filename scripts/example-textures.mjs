// Draws the textures of the volcanic example level, and writes them beside its script.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { register } from 'tsx/esm/api';
import { root } from './lib/project.mjs';

register();
const { shareBetween } = await import('../src/base/interpolation.ts');
const { encodeOpaque, squared } = await import('../src/formats/textures/pixels.ts');
const { sum, TilingFields } = await import('../src/terrain/paint/fields.ts');
const { channelsOf } = await import('../src/terrain/paint/layers.ts');
const { OWN_COLOR, Relief } = await import('../src/terrain/paint/relief.ts');

const SIDE = 512;
const HEIGHT_SIDE = 128;
const fields = new TilingFields(SIDE);

/** Upright columns, broken by cross joints. */
function basalt() {
  const bent = fields.bent(0.004, 5, 4, 1);
  const [columns, joints] = [fields.stones(11, 2, 2, 0.9, bent), fields.stones(11, 7, 3, 1, bent)];
  const [rough, stains] = [fields.clouds(20, 4, 4, 0.7), fields.noise(26, 3, 5)];
  const faces = columns.rim.map((rim) => Math.min(rim, 0.3));
  const gaps = fields.from(
    (at) => shareBetween(0.09, 0, columns.rim[at]) + 0.3 * shareBetween(0.04, 0, joints.rim[at]),
  );
  const height = sum([0.6, faces], [0.22, columns.face], [0.07, joints.face], [0.012, rough]);
  const tone = sum([0.1, columns.tone], [0.04, joints.tone], [0.07, rough], [0.08, stains], [-0.3, gaps]);
  const warmth = sum([0.2, stains], [0.15, columns.up]);
  return new Relief(9, height, tone, warmth).toMaps({ roughness: 0.7, occlusion: 0.05 });
}

/** Lobes of cooled lava, each wrinkled into ropes. */
function crust() {
  const lobes = fields.stones(4, 4, 11, 1, fields.bent(0.04, 4, 3, 12));
  const [sway, rough] = [fields.clouds(7, 2, 13), fields.clouds(30, 3, 14, 0.7)];
  const ropes = fields.from((at) =>
    Math.abs(Math.sin(17 * lobes.face[at] + 9 * lobes.rim[at] + 2 * sway[at])),
  );
  const domes = lobes.rim.map((rim) => Math.sqrt(Math.min(rim, 0.45)));
  const height = sum([0.3, domes], [0.035, ropes], [0.008, rough]);
  const tone = sum([0.3, domes], [0.14, ropes], [0.08, rough], [0.06, lobes.tone]);
  return new Relief(6, height, tone, sum([-0.9, domes])).toMaps({ roughness: 0.6, occlusion: 0.05 });
}

/** `valueAt` gives a channel of the texel that starts at an index. */
function writePicture(name, side, valueAt) {
  const data = Uint8ClampedArray.from({ length: 4 * SIDE * SIDE }, (_, at) =>
    at % 4 < 3 ? valueAt(at - (at % 4), at % 4) : 255,
  );
  const pixels = squared({ width: SIDE, height: SIDE, channels: 4, fullScale: 255, data }, side);
  writeFileSync(join(root, 'public/examples', name), encodeOpaque(pixels));
}

for (const [name, color, { colorHeight, normalRoughness }] of [
  ['basalt', '#4a4a52', basalt()],
  ['crust', '#322f33', crust()],
]) {
  const channels = channelsOf(color);
  const colored = (texel, channel) => (colorHeight[texel + channel] * channels[channel]) / OWN_COLOR;
  writePicture(`${name}_Color.jpg`, SIDE, colored);
  writePicture(`${name}_NormalGL.jpg`, SIDE, (texel, channel) => normalRoughness[texel + channel]);
  writePicture(`${name}_Height.png`, HEIGHT_SIDE, (texel) => colorHeight[texel + 3]);
}
