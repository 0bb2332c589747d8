import { Conversation } from '../../../editor/talk/conversation.js';
import { type ReadMark, Unread } from '../../../editor/talk/unread.js';
import type { Room } from '../../../room/room.js';
import { catalogue } from '../../../storage/catalogue.js';
import type { Page } from '../../context.js';
import { installChat } from './chat.js';
import { installFollowing } from './following.js';
import { installClaiming } from './identity.js';
import { installMinimap } from './minimap.js';
import { installPings } from './pings.js';
import { Pins } from './pins.js';

const READ_MARK = 'read-mark';

/** What is unread is kept on this device, and is no part of the world. */
async function loadUnread({ doc, refresh }: Page): Promise<Unread> {
  const remembered = await catalogue.readLocal<ReadMark>(doc.id, READ_MARK);
  const unread = new Unread(doc, remembered);
  const save = () => void catalogue.writeLocal(doc.id, READ_MARK, unread.mark);
  unread.changed.on(save);
  unread.changed.on(refresh);
  save();
  return unread;
}

async function installTalking(page: Page, room: Room): Promise<void> {
  const unread = await loadUnread(page);
  const conversation = new Conversation(page.doc);
  conversation.changed.on(page.refresh);
  installChat(page, conversation, unread, new Pins(page, conversation, unread, installPings(page, room)));
  installClaiming(page);
}

export async function installParts(page: Page): Promise<void> {
  if (page.editRoom) await installTalking(page, page.editRoom);
  installFollowing(page);
  installMinimap(page);
}
