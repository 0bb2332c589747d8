import { Share2 } from 'lucide';
import { button } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { fallBackOnLastSignaling } from '../../room-address.js';

export function install(page: Page): void {
  fallBackOnLastSignaling(page);
  page.commands.add({
    id: 'share',
    label: 'Share this world…',
    icon: Share2,
    menu: 'world',
    keywords: 'invite link qr code signaling server',
    run: async () => (await import('./dialog.js')).openShareDialog(page),
  });
  page.slots.add({
    slot: 'top-right',
    order: 90,
    render: () =>
      button({ label: 'Share', icon: Share2, kind: 'primary', onClick: () => page.commands.run('share') }),
  });
}
