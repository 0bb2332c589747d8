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

/** Compiles the AssemblyScript kernels into a module that holds the WebAssembly, if they changed. */
export async function buildKernels() {
  const sources = filesIn(SOURCES).filter((path) => path.endsWith('.ts'));
  if (sources.length === 0) return;
  const header = `// Built from ${SOURCES}, digest ${digestOf([...sources, 'scripts/lib/kernels.mjs'])}\n`;
  const target = join(root, COMPILED_KERNELS);
  if (existsSync(target) && readFileSync(target, 'utf8').startsWith(header)) return;

  const { default: asc } = await import('assemblyscript/asc');
  const entries = sources.filter((path) => path.endsWith('.kernel.ts'));
  const flags = '--outFile kernels.wasm -O3 --enable simd --runtime stub --noAssert --importMemory';
  let binary;
  const { error, stderr } = await asc.main([...entries, '--baseDir', root, ...flags.split(' ')], {
    readFile: readKernelSource,
    writeFile: (_name, contents) => void (binary = contents),
  });
  if (error) throw new Error(`The kernels do not compile:\n${stderr}`);
  const base64 = Buffer.from(binary).toString('base64');
  writeFileSync(target, `${header}export const KERNELS_BASE64: string = '${base64}';\n`);
}
