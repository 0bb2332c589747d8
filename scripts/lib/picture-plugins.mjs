import { readFileSync } from 'node:fs';

/** Bundles the WebP decoder for browsers with its WebAssembly inside, so that it fetches nothing. */
export const webpPlugin = {
  name: 'webp',
  setup(build) {
    build.onLoad({ filter: /[\\/]webp_dec\.js$/ }, ({ path }) => {
      const start = 'export default () => Module({ wasmBinary });';
      const glue = readFileSync(path, 'utf8').replace('export default Module;', start);
      return { contents: `import wasmBinary from './webp_dec.wasm';\n${glue}` };
    });
  },
};

/** bmp-ts takes Node's Buffer for granted. */
export const bmpPlugin = {
  name: 'bmp',
  setup(build) {
    build.onLoad({ filter: /[\\/]bmp-ts[\\/].*decoder\.js$/ }, ({ path }) => ({
      contents: `import { Buffer } from 'buffer';\n${readFileSync(path, 'utf8')}`,
    }));
  },
};
