import { catalogue } from '../../../storage/catalogue.js';
import { mailboxWarning } from '../../../ui/connection/mailbox.js';
import type { Page } from '../../context.js';

const STORED_AS = 'mailbox';

interface Stored {
  /** Another server, or another link, has another box. */
  box: string;
  vector: [number, number][];
}

/** Keeps what the mailbox is known to hold, so that the indicator is right after a reload and a loss is noticed. */
async function rememberMailbox({ room, doc }: Page): Promise<void> {
  const boxNow = () => JSON.stringify([room.signaling, 'secret' in room.link && room.link.secret]);
  const stored = await catalogue.readLocal<Stored>(doc.id, STORED_AS);
  if (stored?.box === boxNow()) room.mailbox.recall(new Map(stored.vector));
  let written = stored && String(stored.vector);
  const write = () => {
    const vector = [...room.mailbox.vector];
    if (!room.mailbox.status || String(vector) === written) return;
    written = String(vector);
    void catalogue.writeLocal(doc.id, STORED_AS, { box: boxNow(), vector } satisfies Stored);
  };
  write();
  room.statusChanged.on(write);
}

/** Tells the user once that the mailbox is full or was lost, and sends the latest edits when the tab is hidden. */
export function watchMailbox(page: Page): void {
  const { room } = page;
  const told = new Set<string>();
  void rememberMailbox(page);
  room.statusChanged.on(({ mailbox }) => {
    const warning = mailbox?.state !== 'failing' && mailboxWarning(mailbox);
    if (!warning || told.has(warning)) return;
    told.add(warning);
    page.toast(warning, { kind: 'warning' });
  });
  // A phone may end a hidden tab without a word.
  document.addEventListener('visibilitychange', () => document.hidden && void room.mailbox.flush());
}
