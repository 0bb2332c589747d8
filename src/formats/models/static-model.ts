/** What the readers of OBJ and FBX give: triangles that stand still, and plain materials. It becomes glTF here. */
import { Document, type Material } from '@gltf-transform/core';
import { linearOfSrgb } from '../srgb.js';
import type { Triple } from '../../base/vectors.js';
import type { FindCompanion } from './companions.js';
import { checkNodeCount } from './limits.js';
import { TextureShelf, type TextureSource } from './texture-shelf.js';

export interface StaticMaterial {
  readonly name: string;
  /** Linear. A colour map replaces it, since some programs write black beside one. */
  color: Triple;
  opacity: number;
  emission: Triple;
  colorMap?: TextureSource;
  opacityMap?: TextureSource;
  emissiveMap?: TextureSource;
  /** Writers put normal maps and maps of heights in the same place, so the picture decides. */
  bumpMap?: TextureSource;
}

type Floats = Float32Array<ArrayBuffer>;

/** Triangles of one material, in metres, with y up and their corners counter-clockwise. */
export interface Surface {
  readonly material?: StaticMaterial;
  readonly positions: Floats;
  readonly indices: Uint32Array<ArrayBuffer>;
  /** Without them it is flat-shaded. */
  readonly normals?: Floats;
  /** From the picture's bottom left corner. */
  readonly uvs?: Floats;
  /** Red, green and blue in sRGB, from 0 to 1. */
  readonly colors?: Floats;
}

export interface StaticMesh {
  readonly name: string;
  readonly surfaces: readonly Surface[];
}

/** What a reader needs beside the model's bytes. */
export interface ReadContext {
  readonly find: FindCompanion;
  /** Tells the user of something that was left out. */
  readonly note: (text: string) => void;
}

export const plainMaterial = (name: string): StaticMaterial => ({
  name,
  color: [0.8, 0.8, 0.8],
  opacity: 1,
  emission: [0, 0, 0],
});

const share = (value: number) => Math.min(1, Math.max(0, value));
const shares = ([red, green, blue]: Triple): [number, number, number] => [
  share(red),
  share(green),
  share(blue),
];

async function materialOf(
  source: StaticMaterial,
  document: Document,
  shelf: TextureShelf,
): Promise<Material> {
  const { texture, alphaMode } = await shelf.color(source.colorMap, source.opacityMap);
  const emissive = await shelf.plain(source.emissiveMap);
  const hasColorMap = (await shelf.plain(source.colorMap)) !== null;
  const opacity = alphaMode === 'OPAQUE' ? share(source.opacity) : 1;
  return document
    .createMaterial(source.name)
    .setBaseColorFactor([...shares(hasColorMap ? [1, 1, 1] : source.color), opacity])
    .setBaseColorTexture(texture)
    .setAlphaMode(opacity < 1 ? 'BLEND' : alphaMode)
    .setEmissiveFactor(shares(emissive ? [1, 1, 1] : source.emissiveMap ? [0, 0, 0] : source.emission))
    .setEmissiveTexture(emissive)
    .setNormalTexture(await shelf.normals(source.bumpMap))
    .setMetallicFactor(0)
    .setDoubleSided(true);
}

/** The colour map's tiling goes into the coordinates, which in glTF start at the top left. */
function uvsOf({ uvs, positions, material }: Surface): Floats {
  const { scale = [1, 1], offset = [0, 0] } = material?.colorMap ?? {};
  return (uvs ?? new Float32Array((2 * positions.length) / 3)).map((value, index) =>
    index % 2 === 0 ? value * scale[0] + offset[0] : 1 - (value * scale[1] + offset[1]),
  );
}

export async function documentOf(meshes: readonly StaticMesh[], context: ReadContext): Promise<Document> {
  checkNodeCount(meshes.length);
  const document = new Document();
  const scene = document.createScene();
  const shelf = new TextureShelf(document, context.find, context.note);
  const grey = plainMaterial('default');
  const white: StaticMaterial = { ...plainMaterial('vertex colours'), color: [1, 1, 1] };
  const materials = new Map<StaticMaterial, Material>();
  const accessor = (type: 'VEC2' | 'VEC3', values: Floats) =>
    document.createAccessor().setType(type).setArray(values);
  for (const { name, surfaces } of meshes) {
    const mesh = document.createMesh(name);
    for (const surface of surfaces) {
      const { positions, indices, normals, uvs, colors, material: source = colors ? white : grey } = surface;
      if (!materials.has(source)) materials.set(source, await materialOf(source, document, shelf));
      const material = materials.get(source)!;
      const primitive = document
        .createPrimitive()
        .setMaterial(material)
        .setIndices(document.createAccessor().setArray(indices))
        .setAttribute('POSITION', accessor('VEC3', positions));
      if (normals) primitive.setAttribute('NORMAL', accessor('VEC3', normals));
      if (
        uvs ||
        material.getBaseColorTexture() ||
        material.getNormalTexture() ||
        material.getEmissiveTexture()
      )
        primitive.setAttribute('TEXCOORD_0', accessor('VEC2', uvsOf(surface)));
      // Beside a texture, vertex colours are usually masks for a shader.
      if (colors && !material.getBaseColorTexture())
        primitive.setAttribute(
          'COLOR_0',
          accessor(
            'VEC3',
            colors.map((value) => linearOfSrgb(share(value))),
          ),
        );
      mesh.addPrimitive(primitive);
    }
    scene.addChild(document.createNode(name).setMesh(mesh));
  }
  shelf.dropUnused();
  return document;
}
