import { FilePlus, House } from 'lucide';
import { oneAtATime } from '../../../base/one-at-a-time.js';
import type { Page } from '../../context.js';

export function install(page: Page): void {
  const run = oneAtATime(async () => (await import('./screen.js')).openHomeScreen(page));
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
  if (page.address.searchParams.get('home') === 'emptied') {
    const text = 'Your only world is deleted. This is a new island.';
    page.toast(text, { sticky: true });
  }
}
