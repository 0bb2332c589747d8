import { House } from 'lucide';
import type { Page } from '../../context.js';

export function install(page: Page): void {
  page.commands.add({
    id: 'home',
    label: 'Your worlds…',
    icon: House,
    menu: 'world',
    keywords: 'home recent rename duplicate delete join',
    run: async () => (await import('./screen.js')).openHomeScreen(page),
  });
  // After the other features, whose commands it uses.
  if (page.address.searchParams.has('home')) queueMicrotask(() => void page.commands.run('home'));
}
