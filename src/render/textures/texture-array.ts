import { Engine, ThinTexture } from '../babylon.js';

/** A mipmapped texture array. Babylon can only fill one whole, which here would upload up to 134 MB for each change. */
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
    const gl = engine._gl;
    engine._bindTextureDirectly(gl.TEXTURE_2D_ARRAY, this.texture.getInternalTexture(), true);
    engine._unpackFlipY(false);
    for (const [index, slice] of fresh) {
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, index, side, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, slice!);
      uploaded[index] = slice;
    }
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
    engine._bindTextureDirectly(gl.TEXTURE_2D_ARRAY, null);
    return 4 * side * side * fresh.length;
  }
}
