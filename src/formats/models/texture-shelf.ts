/** The textures of an OBJ or an FBX, made into pictures that glTF allows. Each is found and converted once. */
import { type Document, type GLTF, Root, type Texture } from '@gltf-transform/core';
import { InputError } from '../../base/input-error.js';
import { baseName, type NamedFile } from '../files.js';
import { encodePng } from '../export/png.js';
import { decodePicture } from '../textures/decode.js';
import { resized } from '../textures/pixels.js';
import type { FindCompanion } from './companions.js';
import { checkPicture, checkPictureSize, isGltfPicture } from './document.js';
import { checkBytes } from './limits.js';

export interface TextureSource {
  /** The spellings of its path, the likeliest first. */
  readonly paths: readonly string[];
  /** The file in which they are written. */
  readonly from: string;
  readonly embedded?: Uint8Array;
  readonly scale?: readonly number[];
  readonly offset?: readonly number[];
}

interface ColorTexture {
  readonly texture: Texture | null;
  readonly alphaMode: GLTF.MaterialAlphaMode;
}

/** A model often names the artist's own `.psd`, and comes with a copy in one of these. */
const STAND_INS = ['.png', '.jpg', '.jpeg', '.tga'];
/** A picture is reduced to this many pixels a side to judge its average colour. */
const GLANCE_SIDE = 4;

async function asPng(file: NamedFile): Promise<Uint8Array> {
  const picture = await decodePicture(file);
  const { width, height } = picture;
  checkPictureSize([width, height], `its texture ${file.name}`);
  return encodePng(width, height, new Uint8Array(resized(picture, width, height).data.buffer));
}

export class TextureShelf {
  private readonly byBytes = new Map<Uint8Array, Texture | null>();
  private readonly colorTextures = new Map<Texture, Map<Texture | null, ColorTexture>>();
  private readonly areNormals = new Map<Texture, boolean>();
  private storedBytes = 0;

  constructor(
    private readonly document: Document,
    private readonly find: FindCompanion,
    private readonly note: (text: string) => void,
  ) {}

  /** Null, with a note, if the picture is missing or of a kind that is not read. */
  async plain(source: TextureSource | undefined): Promise<Texture | null> {
    const file = source && (await this.fileOf(source));
    if (!file) return null;
    if (!this.byBytes.has(file.bytes)) {
      const name = baseName(file.name);
      const bytes = isGltfPicture(file.bytes) ? file.bytes : await this.orNoted(asPng({ ...file, name }));
      this.byBytes.set(file.bytes, bytes ? this.store(name, bytes) : null);
    }
    return this.byBytes.get(file.bytes)!;
  }

  /** Null for a map of heights, which glTF has no place for. */
  async normals(source: TextureSource | undefined): Promise<Texture | null> {
    const texture = await this.plain(source);
    if (!texture) return null;
    if (!this.areNormals.has(texture)) {
      const samples = await this.samplesOf(texture);
      const data = samples ? resized(samples, GLANCE_SIDE, GLANCE_SIDE).data : [];
      let blueness = 0;
      for (let at = 0; at < data.length; at += 4) blueness += data[at + 2] - (data[at] + data[at + 1]) / 2;
      this.areNormals.set(texture, blueness / GLANCE_SIDE ** 2 > 40);
    }
    return this.areNormals.get(texture) ? texture : null;
  }

  /** The colour map, with the opacity map as its alpha. */
  async color(
    colorMap: TextureSource | undefined,
    opacityMap: TextureSource | undefined,
  ): Promise<ColorTexture> {
    const [color, opacity] = [await this.plain(colorMap), await this.plain(opacityMap)];
    if (!opacity) return { texture: color, alphaMode: 'OPAQUE' };
    const known = this.colorTextures.get(opacity) ?? new Map<Texture | null, ColorTexture>();
    this.colorTextures.set(opacity, known);
    if (!known.has(color)) known.set(color, await this.withOpacity(color, opacity));
    return known.get(color)!;
  }

  dropUnused(): void {
    for (const texture of this.document.getRoot().listTextures())
      if (texture.listParents().every((parent) => parent instanceof Root)) texture.dispose();
  }

  private async withOpacity(color: Texture | null, opacity: Texture): Promise<ColorTexture> {
    const isSeparate = color !== null && color !== opacity;
    const [mask, colors] = [
      await this.samplesOf(opacity),
      isSeparate ? await this.samplesOf(color) : undefined,
    ];
    if (!mask || (isSeparate && !colors)) return { texture: color, alphaMode: 'OPAQUE' };
    const { width, height } = colors ?? mask;
    const { data: levels } = resized(mask, width, height);
    const hasAlpha = levels.some((level, at) => at % 4 === 3 && level < 255);
    if (color === opacity && !hasAlpha) return { texture: color, alphaMode: 'OPAQUE' };
    const pixels = colors
      ? new Uint8Array(resized(colors, width, height).data.buffer)
      : new Uint8Array(levels.length).fill(255);
    let [clear, hazy] = [0, 0];
    for (let at = 0; at < levels.length; at += 4) {
      const alpha = (pixels[at + 3] = levels[hasAlpha ? at + 3 : at]);
      if (alpha < 16) clear++;
      else if (alpha < 240) hazy++;
    }
    return {
      texture:
        color === opacity
          ? color
          : this.store((color ?? opacity).getName(), encodePng(width, height, pixels)),
      // Leaves are clear or solid, but for their edges. Glass is mostly between.
      alphaMode: hazy > clear ? 'BLEND' : 'MASK',
    };
  }

  private async fileOf({ paths, from, embedded }: TextureSource): Promise<NamedFile | undefined> {
    const [name = 'without a name'] = paths;
    if (embedded) return { name, bytes: embedded };
    const standIns = STAND_INS.flatMap((extension) =>
      paths.map((path) => path.replace(/\.\w+$/, '') + extension),
    );
    for (const path of [...paths, ...standIns]) {
      const file = await this.find(path, from);
      if (file) return file;
    }
    this.note(`its texture ${name.slice(0, 200)} is missing. Add it together with the model, or zip them.`);
    return undefined;
  }

  private samplesOf(texture: Texture) {
    return this.orNoted(decodePicture({ name: texture.getName(), bytes: texture.getImage()! }));
  }

  /** A picture that cannot be decoded does not cost the whole model. */
  private async orNoted<T>(decoding: Promise<T>): Promise<T | undefined> {
    try {
      return await decoding;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note(`a texture was left out. ${error.message}`);
      return undefined;
    }
  }

  private store(name: string, bytes: Uint8Array): Texture {
    checkBytes((this.storedBytes += bytes.length), 'its textures take at least');
    return this.document
      .createTexture(name)
      .setImage(bytes)
      .setMimeType(checkPicture(bytes, `its texture ${name}`));
  }
}
