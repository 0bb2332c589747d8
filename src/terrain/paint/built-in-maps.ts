/** The eight built-in materials, as ordinary tiling pictures. */
import { ease, mix, shareBetween } from '../../base/interpolation.js';
import { smoothstep } from '../presets/noise.js';
import { sum, TilingFields } from './fields.js';
import type { LayerMaps } from './layer-maps.js';
import { BUILT_IN_SIZES, channelsOf, type Material, vividnessOf } from './layers.js';
import { OWN_COLOR, type Piece, type Random, Relief } from './relief.js';

const signed = (random: Random) => 2 * random() - 1;

/** A worn stone: a dome with a few flat faces broken off it. */
function stone(random: Random, length: number, base: number, tone: number): Piece {
  const cuts = Array.from({ length: 10 }, () => 1.5 * signed(random));
  const rise = length * mix(0.22, 0.4, random());
  const shape = (along: number, across: number) => {
    let top = 1.5 * (1 - along * along - across * across);
    for (let cut = 0; cut < cuts.length; cut += 2)
      top = Math.min(top, 1 + cuts[cut] * along + cuts[cut + 1] * across);
    return top < 0 ? -1 : rise * Math.sqrt(top);
  };
  return {
    length,
    width: length * mix(0.6, 0.95, random()),
    shape,
    base,
    tone,
    warmth: signed(random) * 0.6,
  };
}

/** A blade or a twig, which curves, narrows and rises towards its tip. */
function blade(
  random: Random,
  length: number,
  width: number,
  base: number,
  tone: number,
  warmth: number,
): Piece {
  const curve = 1.3 * signed(random);
  const shape = (along: number, across: number) => {
    const away = Math.abs(across - curve * (along * along - 0.5));
    return away > 0.25 - 0.12 * along ? -1 : 0.12 * length * (1 + along);
  };
  return { length, width: 4 * width, shape, base, tone, fade: 0.12, warmth };
}

/** A fallen leaf, folded along its rib. */
function leaf(random: Random, length: number, base: number): Piece {
  const [fold, tilt] = [0.14 * random(), 0.08 * signed(random)];
  const shape = (along: number, across: number) =>
    Math.abs(across) > (1 - along * along) * (0.9 - 0.3 * along)
      ? -1
      : length * (0.1 + fold * Math.abs(across) + tilt * along);
  const warmth = mix(0.8, 3.8, random());
  return {
    length,
    width: 0.6 * length,
    shape,
    base,
    tone: 0.22 * signed(random) - 0.03 * warmth,
    fade: 0.06,
    warmth,
  };
}

function grass(fields: TilingFields, metres: number): LayerMaps {
  const [tufts, dry] = [fields.clouds(11, 2, 10, 0.8), fields.clouds(5, 3, 13, 0.8)];
  const soil = fields.from(() => -0.3);
  return new Relief(
    metres,
    sum([0.02, tufts]),
    soil,
    fields.from(() => 0.5),
  )
    .strew(13_000, 11, (random, at) => {
      const isStraw = random() < 0.025 + 0.07 * dry[at];
      const lift = random();
      const tone = 0.24 * lift + 0.07 * signed(random) + 0.15 * tufts[at] + (isStraw ? 0.2 : 0);
      const warmth = isStraw ? 0.85 : 0.25 * dry[at] + 0.2 * signed(random);
      return blade(random, mix(0.07, 0.19, random()), 0.01, 0.024 * tufts[at] + 0.02 * lift, tone, warmth);
    })
    .toMaps({ roughness: 0.85, occlusion: 0.07, steepness: 0.45 });
}

function sand(fields: TilingFields, metres: number): LayerMaps {
  const [u, v] = fields.places;
  const phase = sum([9, u], [17, v], [1.5, fields.clouds(4, 3, 20, 0.45)]);
  const calm = fields.clouds(3, 2, 22);
  const ripples = fields.from((at) => {
    const way = phase[at] - Math.floor(phase[at]);
    // The wind piles a ripple up gently, and it drops steeply.
    return (ease(Math.min(way / 0.65, (1 - way) / 0.35)) - 0.5) * smoothstep(-0.8, 0.5, calm[at]);
  });
  const grain = fields.grain(25);
  const height = sum([0.017, ripples], [0.01, fields.clouds(10, 4, 23)], [0.0007, grain]);
  const tone = sum([0.035, grain], [0.02, ripples], [0.015, calm]);
  return new Relief(metres, height, tone, sum([-0.1, ripples]))
    .strew(130, 26, (random, at) =>
      stone(random, mix(0.015, 0.04, random()), height[at] - 0.002, 0.2 * signed(random) - 0.08),
    )
    .toMaps({ roughness: 0.85, occlusion: 0.012 });
}

function rock(fields: TilingFields, metres: number): LayerMaps {
  const bent = fields.bent(0.014, 6, 5, 30);
  const [slabs, blocks, chips] = [
    [3, 6],
    [8, 15],
    [23, 37],
  ].map(([columns, rows]) => fields.stones(columns, rows, 30 + columns, 1, bent));
  const [worn, rough] = [fields.clouds(5, 2, 32), fields.clouds(24, 5, 35, 0.75)];
  const beds = fields.noise(4, 60, 37, bent);
  const cracks = fields.from(
    (at) =>
      shareBetween(0.03, 0, slabs.rim[at]) * shareBetween(-0.5, 0.2, worn[at]) +
      0.6 * shareBetween(0.05, 0, blocks.rim[at]) * shareBetween(0, -0.5, worn[at]),
  );
  // Each face is a tilted plane. It sinks a little at its rim, so that a step to its neighbour is steep and not sheer.
  const faceOf = ({ face, tone, rim }: typeof slabs, bevel: number) =>
    fields.from((at) => (face[at] + 0.25 * tone[at]) * ease(Math.min(1, rim[at] / bevel)));
  const lichen = fields.from((at) => smoothstep(0.45, 0.65, rough[at] + 0.4 * worn[at]));
  const height = sum(
    [0.34, faceOf(slabs, 0.14)],
    [0.15, faceOf(blocks, 0.2)],
    [0.04, faceOf(chips, 0.2)],
    [0.012, rough],
    [0.01, beds],
    [-0.02, cracks],
  );
  const tone = sum(
    [0.04, slabs.tone],
    [0.04, blocks.tone],
    [0.04, chips.tone],
    // Faces that look up are bleached, and those that look down are stained.
    [0.04, slabs.up],
    [0.05, blocks.up],
    [0.09, rough],
    [0.05, beds],
    [0.06, fields.grain(38)],
    [0.1, lichen],
    [-0.35, cracks],
  );
  const warmth = sum([0.25, blocks.up], [0.3, beds], [0.4, lichen]);
  return new Relief(metres, height, tone, warmth).toMaps({ roughness: 0.75, occlusion: 0.06 });
}

function snow(fields: TilingFields, metres: number): LayerMaps {
  const bent = fields.bent(0.03, 4, 3, 40);
  const crests = fields.noise(4, 11, 41, bent).map((value) => -Math.sqrt(value * value + 0.01));
  const grain = fields.grain(45);
  const height = sum(
    [0.035, crests],
    [0.012, fields.noise(9, 30, 42, bent)],
    [0.005, fields.clouds(32, 4, 43, 0.7)],
    [0.0006, grain],
  );
  return new Relief(metres, height, sum([0.012, grain]), fields.blank()).toMaps({
    roughness: 0.55,
    occlusion: 0.008,
  });
}

function dirt(fields: TilingFields, metres: number): LayerMaps {
  const [damp, lumps] = [fields.clouds(5, 3, 50, 0.7), fields.clouds(20, 5, 55, 0.65)];
  const { rim } = fields.stones(13, 13, 52, 1, fields.bent(0.012, 14, 3, 53));
  const cracks = fields.from((at) => shareBetween(0.07, 0, rim[at]) * shareBetween(0.1, 0.6, damp[at]));
  const height = sum([0.016, damp], [0.009, lumps], [-0.005, cracks]);
  const tone = sum([0.06, damp], [0.05, lumps], [0.05, fields.grain(54)], [-0.12, cracks]);
  const ground = height.slice();
  const isLoose = (random: Random, at: number) => random() > 0.45 + 0.7 * damp[at];
  return new Relief(metres, height, tone, sum([0.15, lumps]))
    .strew(5000, 56, (random, at) => {
      if (isLoose(random, at))
        return stone(random, mix(0.012, 0.035, random()), ground[at] - 0.002, 0.12 * signed(random) + 0.03);
    })
    .strew(190, 57, (random, at) => {
      const length = mix(0.035, 0.13, random() * random());
      return {
        ...stone(random, length, ground[at] - 0.08 * length, mix(0.05, 0.35, random())),
        warmth: -0.3 - 0.4 * random(),
      };
    })
    .toMaps({ roughness: 0.92, occlusion: 0.045 });
}

function forest(fields: TilingFields, metres: number): LayerMaps {
  const [moss, fluff] = [fields.clouds(5, 3, 60, 0.7), fields.clouds(48, 3, 62, 0.8)];
  const height = sum([0.018, moss], [0.005, fluff]);
  const ground = height.slice();
  const tone = sum([0.12, moss], [0.14, fluff], [0.1, fields.grain(63)]);
  return new Relief(
    metres,
    height,
    tone,
    moss.map((value) => 0.7 + 0.15 * value),
  )
    .strew(3000, 64, (random, at) =>
      blade(
        random,
        mix(0.05, 0.1, random()),
        0.005,
        ground[at],
        0.2 * signed(random),
        mix(-0.4, 1.2, random()),
      ),
    )
    .strew(1700, 65, (random, at) => {
      if (random() > 0.5 + moss[at])
        return leaf(random, mix(0.06, 0.12, random()), ground[at] + 0.012 * random());
    })
    .strew(36, 66, (random, at) =>
      blade(random, mix(0.18, 0.45, random()), 0.014, ground[at], -0.1 - 0.2 * random(), 3),
    )
    .toMaps({ roughness: 0.88, occlusion: 0.09, steepness: 0.7, yellowing: 0 });
}

function gravel(fields: TilingFields, metres: number): LayerMaps {
  const grain = fields.grain(70);
  const pebble = (smallest: number, largest: number) => (random: Random) =>
    stone(random, mix(smallest, largest, random() * random()), 0.008 * random(), 0.2 * signed(random));
  const relief = new Relief(
    metres,
    sum([0.001, grain]),
    fields.from(() => -0.15),
    fields.blank(),
  )
    .strew(7000, 71, pebble(0.018, 0.045))
    .strew(1700, 72, pebble(0.04, 0.11));
  relief.tone.set(sum([1, relief.tone], [0.04, grain]));
  return relief.toMaps({ roughness: 0.8, occlusion: 0.13, steepness: 0.8 });
}

function paving(fields: TilingFields, metres: number): LayerMaps {
  const stones = fields.stones(9, 9, 80, 0.7, fields.bent(0.004, 12, 3, 81));
  const [wear, grain] = [fields.clouds(24, 4, 85, 0.7), fields.grain(86)];
  const slab = fields.from((at) => smoothstep(0.035, 0.085, stones.rim[at] + 0.015 * wear[at]));
  const height = fields.from(
    (at) =>
      slab[at] * (0.02 + 0.014 * stones.tone[at] + 0.016 * stones.face[at]) +
      0.007 * smoothstep(0, 0.25, stones.rim[at]) +
      0.003 * wear[at],
  );
  const tone = fields.from(
    (at) =>
      mix(-0.32 + 0.1 * grain[at], 0.1 * stones.tone[at] + 0.03 * grain[at], slab[at]) + 0.09 * wear[at],
  );
  const warmth = fields.from((at) => mix(0.5, 0.3 * stones.across[at], slab[at]));
  return new Relief(metres, height, tone, warmth).toMaps({ roughness: 0.7, occlusion: 0.04 });
}

const RECIPES = { grass, sand, rock, snow, dirt, forest, gravel, paving };

/** A material before it has a colour. The view colours it as it draws, so that trying a colour costs nothing. */
export const colorlessMaps = (material: Material, side: number): LayerMaps =>
  RECIPES[material](new TilingFields(side), BUILT_IN_SIZES[material]);

/** A material whose colour averages `#rrggbb`. `side` is a power of two, and covers `BUILT_IN_SIZES[material]` metres. */
export function builtInMaps(material: Material, color: string, side: number): LayerMaps {
  const maps = colorlessMaps(material, side);
  const texels = new Uint8ClampedArray(maps.colorHeight.buffer);
  const [channels, vividness] = [channelsOf(color), vividnessOf(color)];
  for (let at = 0; at < texels.length; at += 4) {
    const grey = texels[at + 1];
    for (let channel = 0; channel < 3; channel++)
      texels[at + channel] = (channels[channel] * mix(grey, texels[at + channel], vividness)) / OWN_COLOR;
  }
  return maps;
}
