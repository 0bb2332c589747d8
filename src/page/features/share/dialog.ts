import { messageOf } from '../../../base/input-error.js';
import { formatLink, parseSignalingAddress, type RoomLink } from '../../../room/link.js';
import { shareView } from '../../../ui/share/share-view.js';
import type { Page } from '../../context.js';
import { loadHost } from '../../host.js';
import { changeSignaling, forgetLink, otherLinksOf } from '../../room-address.js';
import { linksTo, replaceLink } from './links.js';

export async function openShareDialog(page: Page): Promise<void> {
  const { room } = page;
  let { host } = page;
  let otherLinks = await otherLinksOf(page);
  const describe = (link: RoomLink) => ({
    key: link.secret,
    open: () => page.goTo(formatLink(location.href, link)),
    async forget() {
      await forgetLink(page, link);
      otherLinks = await otherLinksOf(page);
      dialog.refresh();
    },
  });
  const change = (typed: string) => {
    try {
      changeSignaling(page, typed.trim() === '' ? undefined : parseSignalingAddress(typed));
      dialog.refresh();
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  };
  const dialog = page.dialog({
    title: 'Share this world',
    render: () =>
      shareView({
        invitations: linksTo(page, host),
        replaceLink: () => replaceLink(page).catch(page.report),
        otherLinks: otherLinks.map(describe),
        signaling: room.signaling,
        isServerDown: room.status.server === 'offline',
        changeSignaling: change,
      }),
  });
  void dialog.closed.then(room.statusChanged.on(dialog.refresh));
  // Asked anew, since the host may have joined another network or lost its tunnel. It may be slow to answer.
  void loadHost().then((latest) => {
    host = latest;
    dialog.refresh();
  });
}
