import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digestOf, filesIn, root } from './project.mjs';

const SOURCES = 'src/terrain/kernels/assembly';
export const COMPILED_KERNELS = 'src/terrain/kernels/compiled.ts';

/** The sources write `// @inline`, since a decorator on a function would keep Prettier and ESLint from reading them. */
function readKernelSource(name, folder) {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @inline/gm, '@inline') : null;
}

/** The compiler's declarations, as one interface. We call the exports directly, so a `bool` comes back as a number. */
function kernelsInterface(declarations) {
  const members = Array.from(
    declarations.matchAll(/^export declare function (\w+)(\(.*\)): (\w+);$/gm),
    ([, name, parameters, result]) =>
      `  readonly ${name}: ${parameters} => ${result === 'boolean' ? '0 | 1' : result};\n`,
  );
  return `export interface Kernels {\n${members.join('')}}\n`;
}

/** Compiles the AssemblyScript kernels, if they changed, into a module with the WebAssembly and its signatures. */
export async function buildKernels() {
  const sources = filesIn(SOURCES).filter((path) => path.endsWith('.ts'));
  if (sources.length === 0) return;
  const header = `// Built from ${SOURCES}, digest ${digestOf([...sources, 'scripts/lib/kernels.mjs'])}\n`;
  const target = join(root, COMPILED_KERNELS);
  if (existsSync(target) && readFileSync(target, 'utf8').startsWith(header)) return;

  const { default: asc } = await import('assemblyscript/asc');
  const entries = sources.filter((path) => path.endsWith('.kernel.ts'));
  const flags =
    '--outFile kernels.wasm --bindings esm -O3 --enable simd --runtime stub --noAssert --importMemory';
  const outputs = new Map();
  const { error, stderr } = await asc.main([...entries, '--baseDir', root, ...flags.split(' ')], {
    readFile: readKernelSource,
    writeFile: (name, contents) => void outputs.set(name, contents),
  });
  if (error) throw new Error(`The kernels do not compile:\n${stderr}`);
  const base64 = Buffer.from(outputs.get('kernels.wasm')).toString('base64');
  const signatures = kernelsInterface(outputs.get('kernels.d.ts'));
  writeFileSync(target, `${header}${signatures}export const KERNELS_BASE64: string = '${base64}';\n`);
}
