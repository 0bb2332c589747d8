import { Share2 } from 'lucide';
import { oneAtATime } from '../../../base/one-at-a-time.js';
import { formatLink } from '../../../room/link.js';
import { button } from '../../../ui/kit/index.js';
import { gestureEnded } from '../../between-gestures.js';
import type { Page } from '../../context.js';
import { onLinkReplaced } from '../../replacing-links.js';
import { fallBackOnLastSignaling, joinOtherLinks } from '../../room-address.js';

/** Deriving the keys takes a moment, so it waits until the world is there and the user's hand rests. */
async function feedWatchers(page: Page): Promise<void> {
  const { editRoom, doc } = page;
  if (!editRoom) return;
  const [{ Feeder }] = await Promise.all([import('../../../room/watch/feeder.js'), page.ready]);
  await gestureEnded(page);
  new Feeder(editRoom, doc);
}

/** This tab would otherwise go on passing edits between the old link's holders and the team. */
function followReplacement(page: Page): void {
  onLinkReplaced(page.doc.id, (link) => {
    page.room.close();
    page.departure
      .leave({ url: formatLink(location.href, link), replace: true, isAgreed: true })
      .catch(page.report);
  });
}

export function install(page: Page): void {
  feedWatchers(page).catch(page.report);
  followReplacement(page);
  fallBackOnLastSignaling(page);
  void joinOtherLinks(page);
  page.commands.add({
    id: 'share',
    label: 'Share this world…',
    icon: Share2,
    menu: 'world',
    keywords: 'invite watch replace link qr code signaling server',
    run: oneAtATime(async () => (await import('./dialog.js')).openShareDialog(page)),
  });
  page.slots.add({
    slot: 'top-right',
    order: 90,
    render: () =>
      button({ label: 'Share', icon: Share2, kind: 'primary', onClick: () => page.commands.run('share') }),
  });
}
