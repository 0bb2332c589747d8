const DECODER_ONLY = `
  import createModule from './draco_decoder_gltf_nodejs.js';
  import wasmBinary from './draco_decoder_gltf.wasm';
  export default { createDecoderModule: () => createModule({ wasmBinary }) };`;

/** Bundles draco3dgltf for browsers: the decoder alone, with its WebAssembly inside, so that it fetches nothing. */
export const dracoPlugin = {
  name: 'draco',
  setup(build) {
    build.onResolve({ filter: /^(fs|path)$/ }, ({ path, importer }) =>
      /[\\/]draco3dgltf[\\/]/.test(importer) ? { path, external: true } : undefined,
    );
    build.onLoad({ filter: /[\\/]draco3dgltf\.js$/ }, () => ({ contents: DECODER_ONLY }));
  },
};
