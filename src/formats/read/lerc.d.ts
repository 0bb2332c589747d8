declare module 'lerc' {
  interface Block {
    readonly width: number;
    readonly height: number;
    /** One array for each band. */
    readonly pixels: ArrayBufferView[];
    /** 0 where a pixel has no value. */
    readonly mask?: Uint8Array | null;
    /** Present where the bands' masks differ. */
    readonly bandMasks?: Uint8Array[];
  }

  const lerc: { decode(blob: ArrayBufferLike, options: { returnPixelInterleavedDims: boolean }): Block };
  export default lerc;
}
