import { Grid2x2, House, TreePalm } from 'lucide';
import { WorldDoc } from '../../../doc/world-doc.js';
import type { Page } from '../../context.js';
import { starters } from './starters.js';

export function install(page: Page): void {
  starters.add({
    label: 'Island',
    description: 'Hills and a coast, new each time',
    icon: TreePalm,
    order: 0,
    create: (options) => WorldDoc.create({ ...options, preset: 'island' }, page.doc.author),
  });
  starters.add({
    label: 'Flat',
    description: 'Level ground with no sea',
    icon: Grid2x2,
    order: 50,
    create: ({ blocks }) => WorldDoc.create({ blocks, preset: 'flat' }, page.doc.author),
  });
  page.commands.add({
    id: 'home',
    label: 'Your worlds',
    icon: House,
    menu: 'world',
    keywords: 'home new world recent rename duplicate delete join',
    run: async () => (await import('./screen.js')).openHomeScreen(page),
  });
  // After the other features, whose starters it shows.
  if (page.address.searchParams.has('home')) queueMicrotask(() => void page.commands.run('home'));
}
