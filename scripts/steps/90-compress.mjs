import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { filesIn, root } from '../lib/project.mjs';

/** Puts a gzipped copy beside each script, for `terrajam serve`. Browsers take no Brotli over plain http. */
export default async function compress() {
  const scripts = filesIn('dist/app/assets').filter((path) => /\.(js|css|wasm)$/.test(path));
  const compressOne = async (path) =>
    writeFile(`${path}.gz`, await promisify(gzip)(await readFile(path), { level: 9 }));
  await Promise.all(scripts.map((path) => compressOne(join(root, path))));
}
