/** A layer's surface, as two square RGBA pictures that tile. Rows run from the top, which lies north on level ground. */
export interface LayerMaps {
  /** Texels a side: a power of two. */
  readonly side: number;
  /** sRGB colour, with the height in alpha. */
  readonly colorHeight: Uint8Array;
  /** The normal in OpenGL's convention (green is up), with the roughness in alpha. */
  readonly normalRoughness: Uint8Array;
}
