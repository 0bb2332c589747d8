/** Talking and finding each other. What a link asks for happens at once; the rest loads once the world is there. */
import type { Page } from '../../context.js';
import { installLinks } from './links.js';

export function install(page: Page): void {
  installLinks(page);
  void page.ready.then(() => import('./parts.js')).then(({ installParts }) => installParts(page));
}
