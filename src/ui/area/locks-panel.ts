/** The list of locks. */
import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Focus, Lock, LockOpen } from 'lucide';
import type { Who } from '../../editor/people.js';
import { avatar, button, emptyState, iconButton, textField } from '../kit/index.js';

export interface LockRow {
  readonly id: string;
  readonly name: string;
  readonly who: Who;
  readonly onShow: () => void;
  /** Absent for someone who may only look. */
  readonly changes?: { readonly onRename: (name: string) => void; readonly onLift: () => void };
}

const rowOf = ({ name, who, onShow, changes }: LockRow, maxLength: number): unknown =>
  html`<section class="stack" aria-label=${name}>
    ${changes ? textField({ label: 'Name', value: name, maxLength, onChange: changes.onRename }) : html`<strong>${name}</strong>`}
    <div class="row">
      ${avatar(who)}<span class="grow truncate small muted">Locked by ${who.name}</span>
      ${iconButton({ label: `Show ${name}`, icon: Focus, onClick: onShow })}
      ${changes ? button({ label: 'Lift', icon: LockOpen, onClick: changes.onLift }) : nothing}
    </div>
  </section>`;

export function locksPanel(locks: readonly LockRow[], maxNameLength: number): unknown {
  if (locks.length === 0)
    return emptyState(
      Lock,
      'Nothing is locked',
      'Select an area and lock it, and edits will leave it alone.',
    );
  return html`<p class="small muted">
      Edits leave a locked area alone. Anyone can lift a lock, and Review lists that.
    </p>
    ${repeat(
      locks,
      ({ id }) => id,
      (lock) => rowOf(lock, maxNameLength),
    )}`;
}
