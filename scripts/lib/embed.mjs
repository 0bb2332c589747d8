import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, root } from './project.mjs';

const TARGET = 'src/formats/export/embedded';

/**
 * Turns each folder `engines/NAME` into the module `src/formats/export/embedded/NAME.ts`, whose `SOURCES` holds the
 * text of every file by its path in that folder. A preset loads it with `import()`, in the page and in Node alike.
 */
export function embedEngineSources() {
  const paths = filesIn('engines').filter((path) => !path.includes('/.'));
  mkdirSync(join(root, TARGET), { recursive: true });
  for (const name of new Set(paths.map((path) => path.split('/')[1]))) {
    const folder = `engines/${name}/`;
    const texts = paths
      .filter((path) => path.startsWith(folder))
      .map((path) => [path.slice(folder.length), readFileSync(join(root, path), 'utf8')]);
    const sources = JSON.stringify(Object.fromEntries(texts), null, 2);
    const module = `// Built from ${folder}\nexport const SOURCES: Readonly<Record<string, string>> = ${sources};\n`;
    const target = join(root, TARGET, `${name}.ts`);
    if (!existsSync(target) || readFileSync(target, 'utf8') !== module) writeFileSync(target, module);
  }
}
