/** Comment pins: the tool that places one, the pins on the land, and the open thread. */
import { nothing } from 'lit';
import { MapPin } from 'lucide';
import { whoIsIn } from '../../../editor/people.js';
import type { Conversation } from '../../../editor/talk/conversation.js';
import type { Unread } from '../../../editor/talk/unread.js';
import { isDialogOpen, isTyping } from '../../../ui/kit/shortcuts.js';
import { threadCard } from '../../../ui/talk/chat.js';
import { pinMarker } from '../../../ui/talk/markers.js';
import type { Page } from '../../context.js';
import { addOverlay, flyTo, type Place, spotOf } from './overlay.js';

export const COMMENT_TOOL = 'comment';
const MOST_SHOWN = 200;

export class Pins {
  /** The pin whose thread shows. A new one has no id until its comment is written. */
  open: (Place & { id?: string }) | undefined;

  constructor(
    private readonly page: Page,
    private readonly conversation: Conversation,
    private readonly unread: Unread,
    private readonly ping: (place: Place) => void,
  ) {
    page.tools.add({
      id: COMMENT_TOOL,
      label: 'Comment',
      icon: MapPin,
      group: 'inspect',
      shortcut: 'Shift+C',
      description: 'Pins a comment to the ground.',
      hint: 'Click: pin a comment · K: ping',
      harmless: true,
      gesture: () => ({
        finish: (input) => input?.ground && this.begin(input.ground),
        dispose: () => this.open?.id ?? this.show(undefined),
      }),
    });
    addOverlay(page, () => this.markers());
    page.slots.add({ slot: 'bottom-center', order: -10, render: () => this.thread() });
    addEventListener('keydown', (event) => {
      const hasText = isTyping(event) && (event.target as HTMLInputElement).value !== '';
      if (event.key === 'Escape' && !hasText && !isDialogOpen()) this.show(undefined);
    });
  }

  visit(id: string): void {
    const pin = this.conversation.pins.find((pin) => pin.id === id);
    this.show(pin);
    if (pin) flyTo(this.page, pin);
  }

  private show(open: Pins['open']): void {
    this.open = open;
    if (open?.id) this.unread.read(open.id);
    this.page.refresh();
  }

  private begin({ x, z }: Place): void {
    this.show({ x, z });
    setTimeout(() => document.querySelector<HTMLElement>('.talk-thread input')?.focus());
  }

  private markers(): unknown {
    const { page, open } = this;
    const pins = this.conversation.pins.filter(({ id, resolvedBy }) => !resolvedBy || id === open?.id);
    if (pins.length === 0 && !open) return nothing;
    const whoIs = whoIsIn(page.doc);
    const content = open && !open.id ? [{ ...open, messages: [{ author: page.doc.author, text: '' }] }] : [];
    return [...pins.slice(-MOST_SHOWN), ...content].map((pin) => {
      const spot = spotOf(page, pin);
      const [{ author, text }] = pin.messages;
      const isOpen = open !== undefined && pin.id === open.id;
      const onClick = () => this.show(isOpen ? undefined : pin);
      return spot.onScreen ? pinMarker(spot, whoIs(author), text, isOpen, onClick) : nothing;
    });
  }

  private thread(): unknown {
    const { conversation, open } = this;
    if (!open) return nothing;
    const pin = conversation.pins.find(({ id }) => id === open.id);
    return threadCard(open, {
      pin,
      whoIs: whoIsIn(this.page.doc),
      onSend: (text) =>
        pin ? conversation.reply(pin.id, text) : void (open.id = conversation.pin(open, text)),
      onResolve: (resolved) => {
        if (pin) conversation.resolve(pin.id, resolved);
        if (resolved) this.show(undefined);
      },
      onPing: () => this.ping(open),
      onClose: () => this.show(undefined),
    });
  }
}
