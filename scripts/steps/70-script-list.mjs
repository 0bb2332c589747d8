import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesIn, root } from '../lib/project.mjs';

/** Lists the app's scripts for a plain-http page, which has no service worker to fetch them ahead. */
export default function listScripts() {
  const names = filesIn('dist/app/assets').map((path) => `assets/${basename(path)}`);
  writeFileSync(join(root, 'dist/app/scripts.json'), JSON.stringify(names));
}
