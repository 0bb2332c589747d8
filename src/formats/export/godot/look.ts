/** The textures and the numbers with which the shaders in `engines/godot/shaders` draw as the editor does. */
import { entryOf } from '../../../base/collections.js';
import { lightIn, MIDDAY_LIGHT } from '../../../terrain/mood.js';
import { colorlessMaps } from '../../../terrain/paint/built-in-maps.js';
import type { LayerMaps } from '../../../terrain/paint/layer-maps.js';
import { channelsOf, type Material, vividnessOf } from '../../../terrain/paint/layers.js';
import { makeCliff, makeNoise } from '../../../terrain/paint/patterns.js';
import { DEFAULT_TEXTURING, thresholdsOf } from '../../../terrain/paint/texturing.js';
import type { ExportScene, SceneTexture } from '../../export-scene.js';
import type { Progress } from '../../files.js';
import { mapsOfPictures } from '../../textures/layer.js';
import { squared } from '../../textures/pixels.js';
import { roundedAll } from '../axes.js';
import type { ExportFrame } from '../frame.js';
import { memoized } from '../memo.js';
import { encodePng } from '../png.js';
import { type LevelPart, levelPart } from './resource.js';

const BUILT_IN_SIDE = 512;
/** All layers are brought to the side of the largest, and at this one they take 90 MB. */
const MAX_SIDE = 1024;

const squarePng = (rgba: Uint8Array): Uint8Array => {
  const side = Math.sqrt(rgba.length / 4);
  return encodePng(side, side, rgba);
};

/** What is the same in every world. A file gets its own copy of these bytes. */
const builtIn = new Map<Material | 'patterns', Uint8Array[]>();

const picturesOfMaps = ({ side, colorHeight, normalRoughness }: LayerMaps): Uint8Array[] =>
  [colorHeight, normalRoughness].map((data) => {
    if (side <= MAX_SIDE) return squarePng(data);
    const smaller = squared({ width: side, height: side, channels: 4, fullScale: 255, data }, MAX_SIDE);
    return squarePng(new Uint8Array(smaller.data.buffer));
  });

async function layerPart(texture: SceneTexture, layer: number): Promise<LevelPart> {
  const { material } = texture;
  const pictures =
    texture.pictures.length > 0
      ? picturesOfMaps(await mapsOfPictures(texture))
      : entryOf(builtIn, material, () => picturesOfMaps(colorlessMaps(material, BUILT_IN_SIDE)));
  return levelPart(`look/${material}.res`, 'layer', { layer, pictures });
}

function patternsPart(): LevelPart {
  const pictures = entryOf(builtIn, 'patterns', () => [makeNoise(), makeCliff(BUILT_IN_SIDE)].map(squarePng));
  return levelPart('look/patterns.res', 'patterns', { pictures });
}

export async function lookParts(
  { textures, colorMap }: ExportScene,
  progress: Progress,
): Promise<LevelPart[]> {
  const parts = [memoized(textures[0], 'godot patterns', undefined, patternsPart)];
  for (const [layer, texture] of textures.entries()) {
    progress(layer / textures.length, 'Making the textures');
    // The pictures keep their identity while only the tint or the size changes.
    const source = texture.pictures.length > 0 ? texture.pictures : texture;
    parts.push(await memoized(source, 'godot', [layer, texture.color], () => layerPart(texture, layer)));
  }
  if (!colorMap) return parts;
  const encode = () => levelPart('look/color_map.res', 'color_map', { pictures: [colorMap.bytes] });
  return [...parts, memoized(colorMap, 'godot', undefined, encode)];
}

/** A world's colours hold light with a gamma of 2, and the shaders mix them so. */
const light = (color: string, strength = 1) => roundedAll(lightIn(color).map((amount) => amount * strength));

function layerUniforms({ textures }: ExportScene) {
  const colorOf = ({ color, tint, pictures }: SceneTexture) => [
    ...channelsOf(color).map((_, channel) => lightIn(color)[channel] * lightIn(tint)[channel]),
    pictures.length > 0 ? 0 : vividnessOf(color),
  ];
  // Shuffling its repeats would break the lines of paving.
  const styleOf = ({ size, pictures, material }: SceneTexture) => [
    1 / size,
    Number(pictures.length > 0),
    Number(material !== 'paving'),
    0,
  ];
  return {
    layer_colors: roundedAll(textures.flatMap(colorOf), 6),
    layer_styles: roundedAll(textures.flatMap(styleOf), 6),
  };
}

/** The values of the shaders' uniforms, by name. */
export function uniformsOf({ scene, landRange }: ExportFrame) {
  const { sea, seaLevel, texturing = DEFAULT_TEXTURING, mood, colorMap } = scene;
  const { snowLine, rockShift, shoreLevel, rules } = thresholdsOf({ sea, seaLevel, texturing, landRange });
  return {
    ...layerUniforms(scene),
    snow_line: snowLine,
    rock_shift: rockShift,
    shore_level: shoreLevel,
    has_sea: sea,
    sea_level: seaLevel,
    rule_count: rules.length,
    rules: rules.flatMap(({ limits, gains, wander, layer }) => [...limits, ...gains, wander, layer, 0, 0]),
    color_map_region: colorMap?.region ?? [0, 0, 1, 1],
    color_map_strength: colorMap?.strength ?? 0,
    sun_color: light(mood.lightColor, MIDDAY_LIGHT * mood.lightStrength),
    ambient_color: light(mood.ambientColor),
    zenith_color: light(mood.skyColor),
    horizon_color: light(mood.horizonColor),
    haze_color: light(mood.fogColor),
    fog: mood.fog,
    clouds: mood.clouds,
    stars: mood.stars,
  };
}
