import { catalogue } from '../../../storage/catalogue.js';
import { fileOffer } from '../../../ui/connection/leaving.js';
import { unsharedWords } from '../../../ui/connection/report.js';
import type { Page } from '../../context.js';
import { saveWorldFile } from '../../world-file.js';

/** Keeps what others are known to hold, so that the count of unshared edits is right after a reload. */
async function rememberSharing({ room, doc }: Page): Promise<void> {
  room.sharedState = await catalogue.readSharedState(doc.id);
  let written = String(room.sharedState);
  const write = () => {
    const state = room.sharedState;
    if (String(state) !== written) void catalogue.writeSharedState(doc.id, state);
    written = String(state);
  };
  // A change of status is announced a moment late, and a peer who has left cannot confirm anything again.
  for (const signal of [room.statusChanged, room.left]) signal.on(write);
}

/**
 * What leaving now would put at risk. Someone who has only ever worked alone is not troubled about sharing, nor is
 * someone who only follows another link to this world.
 */
function riskOf({ storage, room, editor }: Page, keepsWorld = false): string | undefined {
  if (storage.isDeleted) return 'This world was deleted from this device, and only this tab still has it.';
  if (storage.state === 'failed') return 'Your latest work could not be saved in this browser.';
  const { peers, transfers, mailbox } = room.status;
  const unshared = unsharedWords(room.status);
  // A peer that answers confirms an edit up to a second after it has it.
  const areOnTheirWay =
    peers.some(({ answering, sameDevice }) => answering && !sameDevice) &&
    !transfers.some(({ direction }) => direction === 'up');
  // Closing the room sends the few edits that wait for the mailbox.
  const willBeMailed = room.mailbox.canFinishOnClosing;
  const isExpected = room.sharedState.length > 0 || mailbox !== undefined;
  if (unshared && !keepsWorld && isExpected && !areOnTheirWay && !willBeMailed) {
    return `${unshared} The others get your work when you are next online together, or from the world file.`;
  }
  return storage.state === 'saving' || editor.isBusy ? '' : undefined;
}

/** Settles with whether to leave all the same. */
async function offerFile(page: Page, risk: string, isLeaving: boolean): Promise<boolean> {
  let mayLeave = false;
  const dialog = page.dialog({
    title: 'Take the world with you?',
    render({ close }) {
      const leave = () => {
        mayLeave = true;
        close();
      };
      const save = async () => {
        await saveWorldFile(page.doc);
        leave();
      };
      return fileOffer({ risk, isLeaving, onStay: close, onLeave: leave, onSave: save });
    },
  });
  await dialog.closed;
  return mayLeave;
}

/** A page that is still here this long after it was asked to close has been told to stay. */
const STAYED_MS = 500;

/** Warns before work is lost or left behind, and offers the world file. */
export function guardLeaving(page: Page): void {
  void rememberSharing(page);
  page.departure.guards.add(async (keepsWorld) => {
    const risk = riskOf(page, keepsWorld);
    return risk ? offerFile(page, risk, true) : true;
  });
  addEventListener('beforeunload', (event) => {
    if (page.departure.state === 'leaving' || riskOf(page) === undefined) return;
    // The browser shows only its own words here, so the offer has to wait until the user has chosen to stay.
    event.preventDefault();
    setTimeout(() => {
      const risk = riskOf(page);
      if (risk) void offerFile(page, risk, false);
    }, STAYED_MS);
  });
  addEventListener('pagehide', () => page.room.close());
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
}
