import { Engine, ThinTexture } from '../babylon.js';

/** A mipmapped texture array. It is filled slice by slice, since the whole of it can be 134 MB. */
export class TextureArray {
  readonly texture: ThinTexture;
  readonly bytes: number;
  private readonly uploaded: (Uint8Array | undefined)[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly side: number,
    depth: number,
    anisotropy: number,
  ) {
    const [format, filter] = [Engine.TEXTUREFORMAT_RGBA, Engine.TEXTURE_TRILINEAR_SAMPLINGMODE];
    this.texture = new ThinTexture(
      engine.createRawTexture2DArray(null, side, side, depth, format, true, false, filter),
    );
    this.texture.wrapU = this.texture.wrapV = Engine.TEXTURE_WRAP_ADDRESSMODE;
    this.texture.anisotropicFilteringLevel = anisotropy;
    this.bytes = 4 * side * side * depth;
  }

  /** Uploads the slices that are not there yet, and counts their bytes. */
  fill(slices: readonly (Uint8Array | undefined)[]): number {
    const { engine, side, uploaded } = this;
    const fresh = [...slices.entries()].filter(([index, slice]) => slice && slice !== uploaded[index]);
    if (fresh.length === 0) return 0;
    const texture = this.texture.getInternalTexture()!;
    for (const [index, slice] of fresh) {
      const { buffer, byteOffset, length } = slice!;
      const texels = new Uint8ClampedArray(buffer as ArrayBuffer, byteOffset, length);
      // Mipmaps are made for the whole array, so only after the last slice.
      texture.generateMipMaps = index === fresh.at(-1)![0];
      engine.updateTextureArrayLayerFromImageSource(texture, new ImageData(texels, side), index);
      uploaded[index] = slice;
    }
    return 4 * side * side * fresh.length;
  }
}
