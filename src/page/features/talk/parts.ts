import { Conversation } from '../../../editor/talk/conversation.js';
import type { Page } from '../../context.js';
import { installChat } from './chat.js';
import { installFollowing } from './following.js';
import { installClaiming } from './identity.js';
import { installMinimap } from './minimap.js';
import { installPings } from './pings.js';
import { Pins } from './pins.js';

export function installParts(page: Page): void {
  const conversation = new Conversation(page.doc);
  conversation.changed.on(page.refresh);
  installChat(page, conversation, new Pins(page, conversation, installPings(page)));
  installFollowing(page);
  installMinimap(page);
  installClaiming(page);
}
