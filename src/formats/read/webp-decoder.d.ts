/** The package's own types need those of Emscripten. */
declare module '@jsquash/webp/codec/dec/webp_dec.js' {
  export default function createDecoder(options: {
    wasmBinary?: Uint8Array | undefined;
  }): Promise<{ decode(bytes: Uint8Array): ImageData | null }>;
}
