import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../lib/project.mjs';

const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${'='.repeat(80)}\n`;

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The packages that the files belong to, and all that those depend on: some ship with their dependencies inside. */
function packageFoldersOf(files) {
  const folders = new Set(
    files
      .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [])
      .map((path) => join(root, path)),
  );
  for (const folder of folders) {
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
      const installed = [folder, root].map((base) => join(base, 'node_modules', name)).find(existsSync);
      if (installed && !name.startsWith('@types/')) folders.add(installed);
    }
  }
  return [...folders];
}

function noticeOf(folder) {
  const { name, version, license, author } = manifestIn(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const fallback = `By ${author?.name ?? author ?? 'its authors'}. The package holds no licence text.`;
  return [`${name} ${version} (${license ?? 'see below'})`, ...(texts.length > 0 ? texts : [fallback])].join(
    '\n\n',
  );
}

/** Writes the licences of the code in the app, since minifying removes them from the code itself. */
export default function writeNotices({ bundled }) {
  const own = `Terrajam\n\n${readFileSync(join(root, 'LICENSE'), 'utf8')}\nIt includes code from these packages.`;
  // esbuild lists a module that a package disables for browsers under a made-up path.
  const files = bundled.filter((file) => existsSync(join(root, file)));
  const notices = new Set(packageFoldersOf(files).map(noticeOf).sort());
  writeFileSync(join(root, 'dist/app/THIRD-PARTY-NOTICES.txt'), `${[own, ...notices].join(RULE)}\n`);
}
