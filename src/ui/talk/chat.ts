/** The chat, the list of comments, and one comment's thread. What people write is only ever text. */
import { keyed } from 'lit/directives/keyed.js';
import { css, html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Check, MapPin, MessageCircle, Radar, RotateCcw, X } from 'lucide';
import { plural } from '../../base/plural.js';
import type { WhoIs } from '../../editor/people.js';
import { MAX_MESSAGE_LENGTH, type Message, type Note, type Pin } from '../../editor/talk/conversation.js';
import { adoptStyles, avatar, button, emptyState, iconButton, shortName, timeAgo } from '../kit/index.js';
import { composer } from './composer.js';

adoptStyles(css`
  .talk-tabs .field-label {
    display: none;
  }
  /* Reversed, so that it rests at its newest line. */
  .talk-scroll {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column-reverse;
    min-height: 0;
    overflow-y: auto;
  }
  .talk-message {
    align-items: flex-start;
  }
  .talk-message p {
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    user-select: text;
  }
  .talk-note {
    text-align: center;
  }
  .talk-pins {
    margin-inline: -8px;
    overflow-y: auto;
  }
  .talk-unread {
    flex: none;
    color: var(--accent);
  }
  .talk-thread {
    width: min(380px, 100%);
  }
`);

export function messageLine({ author, time, text }: Message, whoIs: WhoIs): unknown {
  return html`<div class="row talk-message">
    ${avatar(whoIs(author))}
    <div class="grow">
      <div class="row">
        <strong class="truncate">${whoIs(author).name}</strong>
        <span class="small muted" style="flex: none">${timeAgo(time)}</span>
      </div>
      <p dir="auto">${text}</p>
    </div>
  </div>`;
}

function transcript(
  label: string,
  lines: readonly (Message | Note)[],
  whoIs: WhoIs,
  earlier: unknown = nothing,
): unknown {
  const line = (entry: Message | Note) =>
    'note' in entry
      ? html`<div class="small muted truncate talk-note">${entry.note}</div>`
      : messageLine(entry, whoIs);
  return html`<div class="talk-scroll" tabindex="0" role="log" aria-label=${label}>
    <div class="stack">${earlier}${repeat(lines, (entry) => ('note' in entry ? entry : entry.id), line)}</div>
  </div>`;
}

interface Chat {
  readonly lines: readonly (Message | Note)[];
  readonly whoIs: WhoIs;
  readonly onSend: (text: string) => void;
  /** Absent when all lines show. */
  readonly onEarlier?: () => void;
}

export function chatView({ lines, whoIs, onSend, onEarlier }: Chat): unknown {
  const earlier = onEarlier && button({ label: 'Show earlier', kind: 'quiet', onClick: onEarlier });
  return html`${
    lines.length > 0
      ? transcript('Messages', lines, whoIs, earlier)
      : emptyState(MessageCircle, 'No messages yet', 'The chat is kept with the world, and in its files.')
  }
  ${composer({ key: 'chat', label: 'Message', action: 'Send', maxLength: MAX_MESSAGE_LENGTH, onSend })}`;
}

interface Comments {
  readonly pins: readonly Pin[];
  readonly whoIs: WhoIs;
  readonly openPin: string | undefined;
  readonly unreadIn: (pin: Pin) => number;
  /** Absent when all are read. */
  readonly onReadAll?: () => void;
  readonly onOpen: (pin: Pin) => void;
  readonly onAdd: () => void;
}

export function commentsView({
  pins,
  whoIs,
  openPin,
  unreadIn,
  onReadAll,
  onOpen,
  onAdd,
}: Comments): unknown {
  const row = (pin: Pin) => {
    const [{ author, text, time }, ...replies] = pin.messages;
    const unread = unreadIn(pin);
    const details = [
      pin.resolvedBy && 'Resolved',
      shortName(whoIs(author).name),
      timeAgo(time),
      replies.length > 0 && plural(replies.length, 'reply', 'replies'),
    ];
    return html`<li>
      <button class="list-item" aria-current=${pin.id === openPin} @click=${() => onOpen(pin)}>
        ${avatar(whoIs(author))}
        <div class="grow">
          <div class="truncate ${pin.resolvedBy ? 'muted' : ''}">${text}</div>
          <div class="small muted truncate">${details.filter(Boolean).join(' · ')}</div>
        </div>
        ${unread > 0 ? html`<strong class="small talk-unread">${unread} new</strong>` : nothing}
      </button>
    </li>`;
  };
  const sorted = pins
    .toReversed()
    .sort((a, b) => Number(Boolean(a.resolvedBy)) - Number(Boolean(b.resolvedBy)));
  return html`${
    pins.length > 0
      ? html`<ul class="list talk-pins">
          ${sorted.map(row)}
        </ul>`
      : emptyState(MapPin, 'No comments yet', 'Pin one to the ground, and others can answer it there.')
  }
  ${onReadAll ? button({ label: 'Mark all as read', kind: 'quiet', onClick: onReadAll }) : nothing}
  ${button({ label: 'Add a comment', icon: MapPin, onClick: onAdd })}`;
}

interface Thread {
  /** Absent while the first comment is being written. */
  readonly pin?: Pin;
  readonly whoIs: WhoIs;
  readonly onSend: (text: string) => void;
  readonly onResolve: (resolved: boolean) => void;
  readonly onPing: () => void;
  readonly onClose: () => void;
}

function thread({ pin, whoIs, onSend, onResolve, onPing, onClose }: Thread): unknown {
  const title = !pin
    ? 'New comment'
    : pin.resolvedBy
      ? `Resolved by ${whoIs(pin.resolvedBy).name}`
      : 'Comment';
  const resolving = pin?.resolvedBy
    ? { label: 'Reopen', icon: RotateCcw }
    : { label: 'Resolve', icon: Check };
  return html`<section class="surface stack land-card talk-thread" aria-label="Comment thread">
    <div class="row">
      <strong class="grow truncate">${title}</strong>
      ${pin ? button({ ...resolving, onClick: () => onResolve(!pin.resolvedBy) }) : nothing}
      ${iconButton({ label: 'Ping this spot', icon: Radar, onClick: onPing })}
      ${iconButton({ label: 'Put away', icon: X, onClick: onClose })}
    </div>
    ${pin ? transcript('Replies', pin.messages, whoIs) : nothing}
    ${composer({ key: pin?.id ?? 'comment', label: pin ? 'Reply' : 'Your comment', action: 'Post', maxLength: MAX_MESSAGE_LENGTH, onSend })}
  </section>`;
}

/** A card with another `key` starts afresh, without the last one's scrolling or refusal. */
export const threadCard = (key: object, content: Thread): unknown => keyed(key, thread(content));

export const talkTabs = (tabs: unknown): unknown => html`<div class="talk-tabs">${tabs}</div>`;
