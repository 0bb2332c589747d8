/** The links that Share gives out, and replacing them. */
import { formatLink, isWatchLink, newLink } from '../../../room/link.js';
import { watchLinkOf } from '../../../room/watch/keys.js';
import type { Address } from '../../../signaling/protocol.js';
import { catalogue } from '../../../storage/catalogue.js';
import { askToReplaceLinks } from '../../../ui/share/link-questions.js';
import type { Page } from '../../context.js';
import type { Host } from '../../host.js';
import { ARRIVAL_NOTE } from '../../opening.js';
import { retireOtherLinks } from '../../replacing-links.js';
import { currentLink } from '../../room-address.js';
import { invitationsTo } from './invitations.js';

/** The links that edit and those that only watch, the best first. A watcher has none of the first kind. */
export function linksTo(
  { room: { link, signaling } }: Page,
  host: Host,
): Record<'edit' | 'watch', Address[]> {
  if (isWatchLink(link)) return { edit: [], watch: invitationsTo(link, signaling, host) };
  return {
    edit: invitationsTo(link, signaling, host),
    watch: invitationsTo(watchLinkOf(link), signaling, host),
  };
}

/** Asks, and then opens the same world under a new secret. The watch link follows from that, so it changes too. */
export async function replaceLink(page: Page): Promise<void> {
  if (!(await askToReplaceLinks(page.dialog.bind(page)))) return;
  const link = { ...newLink(page.doc.id), signaling: currentLink(page).signaling };
  const prepare = async () => {
    // The page loads again from what is stored.
    await page.storage.saved();
    await retireOtherLinks(link);
    await catalogue.writeLocal(
      link.worldId,
      ARRIVAL_NOTE,
      'The links are replaced. Press Share, and send the new one to your team.',
    );
    page.room.close();
    return formatLink(location.href, link);
  };
  await page.departure.leave({ prepare, replace: true, isAgreed: true });
}
