import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** The gzipped kilobytes of the built files that these addresses name, each file once. */
export function kilobytesOf(urls: readonly string[]): number {
  const paths = new Set(urls.map((url) => new URL(url).pathname.replace(/\/$/, '/index.html')));
  const files = [...paths].filter((path) => /^\/.*\.(html|js|css|svg|wasm)$/.test(path));
  return files.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/app${path}`)).length, 0) / 1000;
}
