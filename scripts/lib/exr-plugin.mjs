import { readFileSync } from 'node:fs';

const WASM = 'exrs_raw_wasm_bindgen_bg.wasm';

/** Bundles exrs for browsers: its WebAssembly goes into its own chunk, and its fallback for Node is left out. */
export const exrPlugin = {
  name: 'exrs',
  setup(build) {
    build.onResolve({ filter: /^(fs|path|module)$/ }, ({ path, importer }) =>
      /[\\/]exrs[\\/]/.test(importer) ? { path, external: true } : undefined,
    );
    build.onLoad({ filter: /exrs_raw_wasm_bindgen\.js$/ }, ({ path }) => {
      const glue = readFileSync(path, 'utf8').replace(`new URL('${WASM}', import.meta.url)`, 'wasmBytes');
      return { contents: `import wasmBytes from './${WASM}';\n${glue}` };
    });
  },
};
