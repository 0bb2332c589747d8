/** The chat panel, which also lists the comments, and the notices of what is said while it is closed. */
import { MessageCircle } from 'lucide';
import { whoIsIn } from '../../../editor/people.js';
import type { Conversation } from '../../../editor/talk/conversation.js';
import type { Unread } from '../../../editor/talk/unread.js';
import type { Peer } from '../../../room/room.js';
import { choice, shortName } from '../../../ui/kit/index.js';
import { chatView, commentsView, talkTabs } from '../../../ui/talk/chat.js';
import type { Page } from '../../context.js';
import { COMMENT_TOOL, type Pins } from './pins.js';

const PANEL = 'chat';
const LINES_A_PAGE = 100;
const QUOTED_LENGTH = 120;

/** A person with two tabs joins once and leaves once. */
function noteComingsAndGoings({ room, doc }: Page, conversation: Conversation): void {
  const note = (verb: string) => (peer: Peer) => {
    const { profile } = peer.presence;
    const isStillHere = room.peers.some(
      ({ id, presence }) => id !== peer.id && presence.profile?.author === profile?.author,
    );
    if (profile && profile.author !== doc.author && !isStillHere)
      conversation.note(`${shortName(profile.name)} ${verb}`);
  };
  room.joined.on(note('joined'));
  room.left.on(note('left'));
}

export function installChat(page: Page, conversation: Conversation, unread: Unread, pins: Pins): void {
  const { doc, panels } = page;
  let tab: 'chat' | 'comments' = 'chat';
  let shownLines = LINES_A_PAGE;
  noteComingsAndGoings(page, conversation);

  function showTab(chosen: typeof tab): void {
    tab = chosen;
    if (tab === 'chat') unread.read();
    page.refresh();
  }

  conversation.heard.on(({ author, text, pin }) => {
    if (pin ? pin === pins.open?.id : panels.current === PANEL && tab === 'chat') return unread.read(pin);
    const quote = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
    const run = () => (pin ? pins.visit(pin) : (showTab('chat'), panels.open(PANEL)));
    page.toast(`${shortName(whoIsIn(doc)(author).name)}: ${quote}`, {
      id: PANEL,
      action: { label: pin ? 'Go there' : 'Answer', run },
    });
  });

  function render(): unknown {
    const whoIs = whoIsIn(doc);
    const open = conversation.pins.filter(({ resolvedBy }) => !resolvedBy).length;
    const [inChat, inThreads] = [unread.countIn(), unread.total - unread.countIn()];
    const news = (count: number) => (count > 0 ? ` · ${count} new` : '');
    const options = [
      { value: 'chat', label: `Messages${news(inChat)}` },
      { value: 'comments', label: `Comments${news(inThreads) || (open > 0 ? ` (${open})` : '')}` },
    ] as const;
    const showEarlier = () => ((shownLines += LINES_A_PAGE), page.refresh());
    const content =
      tab === 'chat'
        ? chatView({
            lines: conversation.lines.slice(-shownLines),
            whoIs,
            onSend: (text) => conversation.say(text),
            onEarlier: conversation.lines.length > shownLines ? showEarlier : undefined,
          })
        : commentsView({
            pins: conversation.pins,
            whoIs,
            openPin: pins.open?.id,
            unreadIn: ({ id }) => unread.countIn(id),
            onReadAll: inThreads > 0 ? () => unread.readAllThreads() : undefined,
            onOpen: ({ id }) => pins.visit(id),
            onAdd: () => page.tools.select(COMMENT_TOOL),
          });
    return [talkTabs(choice({ label: 'Show', value: tab, options, onInput: showTab })), content];
  }

  panels.add({
    id: PANEL,
    label: 'Chat',
    icon: MessageCircle,
    shortcut: 'C',
    order: 12,
    badge: () => (unread.total > 99 ? '99+' : unread.total),
    render,
    onOpen() {
      showTab(unread.countIn() > 0 ? 'chat' : unread.total > 0 ? 'comments' : tab);
      // A phone's keyboard would cover the messages.
      if (matchMedia('(pointer: fine)').matches)
        setTimeout(() => document.querySelector<HTMLElement>('.side-panel .composer input')?.focus());
    },
  });
}
