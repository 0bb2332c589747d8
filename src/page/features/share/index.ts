import { Share2 } from 'lucide';
import { oneAtATime } from '../../../base/one-at-a-time.js';
import { button } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { fallBackOnLastSignaling, joinOtherLinks } from '../../room-address.js';

export function install(page: Page): void {
  fallBackOnLastSignaling(page);
  void joinOtherLinks(page);
  page.commands.add({
    id: 'share',
    label: 'Share this world…',
    icon: Share2,
    menu: 'world',
    keywords: 'invite link qr code signaling server',
    run: oneAtATime(async () => (await import('./dialog.js')).openShareDialog(page)),
  });
  page.slots.add({
    slot: 'top-right',
    order: 90,
    render: () =>
      button({ label: 'Share', icon: Share2, kind: 'primary', onClick: () => page.commands.run('share') }),
  });
}
