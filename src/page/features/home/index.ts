import { FilePlus, House } from 'lucide';
import type { Page } from '../../context.js';

export function install(page: Page): void {
  const run = async () => (await import('./screen.js')).openHomeScreen(page);
  page.commands.add({
    id: 'new',
    label: 'New world…',
    icon: FilePlus,
    menu: 'world',
    keywords: 'start example',
    run,
  });
  page.commands.add({
    id: 'home',
    label: 'Your worlds…',
    icon: House,
    menu: 'world',
    keywords: 'home recent rename duplicate delete join',
    run,
  });
  // After the other features, whose commands it uses.
  if (page.address.searchParams.has('home')) queueMicrotask(() => void page.commands.run('home'));
}
