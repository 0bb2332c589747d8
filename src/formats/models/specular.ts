/**
 * Gives each specular-glossiness material the metallic-roughness look that glTF has for readers without that
 * extension, among them the editor. The extension stays, for the engines that know it.
 */
import type { Document, Material, Texture } from '@gltf-transform/core';
import type { PBRSpecularGlossiness } from '@gltf-transform/extensions';
import { clamp } from '../../base/clamp.js';
import { linearOfSrgb, srgbOfLinear } from '../srgb.js';
import { encodePng } from '../export/png.js';
import { decodePicture } from '../textures/decode.js';
import { encodeOpaque, MAX_STORED_SIDE, resized } from '../textures/pixels.js';
import { checkPicture, SPECULAR_GLOSSINESS } from './document.js';

/** The share of light that anything but a metal reflects. */
const PLAIN_SPECULAR = 0.04;
/** Textures are reduced to this many pixels a side to judge how much of them is metal. */
const GLANCE_SIDE = 32;
/** With a smaller share of metal, the diffuse texture serves as it is. */
const NOTABLE_METAL = 0.02;
const LIGHT_OF_BYTE = Float32Array.from({ length: 256 }, (_, byte) => linearOfSrgb(byte / 255));

type Color = readonly number[];
const brightness = ([red, green, blue]: Color) =>
  Math.sqrt(0.299 * red * red + 0.587 * green * green + 0.114 * blue * blue);

/** How metallic a surface must be to reflect like this one. A metal has a dark diffuse and a bright specular colour. */
function metalnessOf(diffuse: Color, specular: Color): number {
  const shine = brightness(specular);
  if (shine <= PLAIN_SPECULAR) return 0;
  const scattered = (brightness(diffuse) * (1 - Math.max(...specular))) / (1 - PLAIN_SPECULAR);
  const [b, c] = [scattered + shine - 2 * PLAIN_SPECULAR, PLAIN_SPECULAR - shine];
  const solved = (Math.sqrt(b * b - 4 * PLAIN_SPECULAR * c) - b) / (2 * PLAIN_SPECULAR);
  // Exporters leave the specular colour white beside a painted diffuse one, and do not mean a mirror.
  return clamp(solved, 0, 1) * clamp(2 - 40 * Math.max(diffuse[0], diffuse[1], diffuse[2]), 0, 1);
}

const baseColorOf = (diffuse: Color, specular: Color, metalness: number, channel: number) =>
  diffuse[channel] + metalness * (specular[channel] - diffuse[channel]);

/** Undefined for none, and for one that cannot be decoded here. The material then goes by its factors. */
const samplesOf = (texture: Texture | null) =>
  texture
    ? decodePicture({ name: texture.getName(), bytes: texture.getImage()! }).catch(() => undefined)
    : undefined;

/** Judges a material by its textures. Where those show metal, its colour is moved into a new base colour texture. */
async function fromTextures(
  document: Document,
  material: Material,
  source: PBRSpecularGlossiness,
): Promise<void> {
  const specularMap = await samplesOf(source.getSpecularGlossinessTexture());
  const diffuseMap = specularMap && (await samplesOf(source.getDiffuseTexture()));
  if (!specularMap || !diffuseMap) return;
  const [diffuseFactor, specularFactor] = [source.getDiffuseFactor(), source.getSpecularFactor()];
  const convert = (width: number, height: number) => {
    const [pixels, { data: shine }] = [diffuseMap, specularMap].map((map) => resized(map, width, height));
    const [diffuse, specular] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    let [metal, gloss] = [0, 0];
    for (let at = 0; at < shine.length; at += 4) {
      for (let channel = 0; channel < 3; channel++) {
        diffuse[channel] = diffuseFactor[channel] * LIGHT_OF_BYTE[pixels.data[at + channel]];
        specular[channel] = specularFactor[channel] * LIGHT_OF_BYTE[shine[at + channel]];
      }
      const metalness = metalnessOf(diffuse, specular);
      for (let channel = 0; channel < 3; channel++)
        pixels.data[at + channel] = 255 * srgbOfLinear(baseColorOf(diffuse, specular, metalness, channel));
      metal += metalness;
      gloss += shine[at + 3] / 255;
    }
    return { pixels, metal: metal / (width * height), gloss: gloss / (width * height) };
  };
  const { metal, gloss } = convert(GLANCE_SIDE, GLANCE_SIDE);
  material.setMetallicFactor(metal).setRoughnessFactor(1 - gloss * source.getGlossinessFactor());
  if (metal < NOTABLE_METAL) return;
  const [width, height] = [diffuseMap.width, diffuseMap.height].map((side) =>
    Math.min(side, MAX_STORED_SIDE),
  );
  const { pixels } = convert(width, height);
  const bytes =
    material.getAlphaMode() === 'OPAQUE'
      ? encodeOpaque(pixels)
      : encodePng(width, height, new Uint8Array(pixels.data.buffer));
  const texture = document.createTexture().setImage(bytes).setMimeType(checkPicture(bytes, 'a texture'));
  material.setBaseColorTexture(texture).setBaseColorFactor([1, 1, 1, diffuseFactor[3]]);
}

function fromFactors(material: Material, source: PBRSpecularGlossiness): void {
  const [diffuse, specular] = [source.getDiffuseFactor(), source.getSpecularFactor()];
  const hasSpecularMap = source.getSpecularGlossinessTexture() !== null;
  const metalness = hasSpecularMap ? 0 : metalnessOf(diffuse, specular);
  const [red, green, blue] = [0, 1, 2].map((channel) => baseColorOf(diffuse, specular, metalness, channel));
  material
    .setBaseColorFactor([red, green, blue, diffuse[3]])
    .setBaseColorTexture(source.getDiffuseTexture())
    .setMetallicFactor(metalness)
    .setRoughnessFactor(hasSpecularMap ? 1 : 1 - source.getGlossinessFactor());
  const info = source.getDiffuseTextureInfo();
  if (info) material.getBaseColorTextureInfo()!.copy(info);
}

/** A material that has a base colour already, from its writer or from an earlier call, is left as it is. */
export async function addMetallicRoughness(document: Document): Promise<void> {
  const root = document.getRoot();
  for (const material of root.listMaterials()) {
    const source = material.getExtension<PBRSpecularGlossiness>(SPECULAR_GLOSSINESS);
    const isTinted = material.getBaseColorFactor().some((share) => share !== 1);
    if (!source || material.getBaseColorTexture() || (isTinted && !source.getDiffuseTexture())) continue;
    fromFactors(material, source);
    await fromTextures(document, material, source);
  }
  for (const extension of root.listExtensionsUsed())
    if (extension.extensionName === SPECULAR_GLOSSINESS) extension.setRequired(false);
}
