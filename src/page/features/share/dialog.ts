import { messageOf } from '../../../base/input-error.js';
import { parseSignalingAddress } from '../../../room/link.js';
import { shareView } from '../../../ui/share/share-view.js';
import type { Page } from '../../context.js';
import { loadHost } from '../../host.js';
import { changeSignaling } from '../../room-address.js';
import { invitationsTo } from './invitations.js';

export async function openShareDialog(page: Page): Promise<void> {
  const { room } = page;
  // Asked anew, since the host may have joined another network or lost its tunnel.
  const host = await loadHost();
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
        invitations: invitationsTo(room.link, room.signaling, host),
        signaling: room.signaling,
        isServerDown: room.status.server === 'offline',
        changeSignaling: change,
      }),
  });
  void dialog.closed.then(room.statusChanged.on(dialog.refresh));
}
