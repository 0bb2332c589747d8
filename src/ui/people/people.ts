import { css, html, nothing } from 'lit';
import { UserPlus, Users } from 'lucide';
import { plural } from '../../base/plural.js';
import { adoptStyles, avatar, emptyState, icon, textField } from '../kit/index.js';

adoptStyles(css`
  .button.people-button {
    gap: 0;
    padding: 0 3px;
  }
  .people-button .avatar {
    box-shadow: 0 0 0 2px var(--surface-solid);
  }
  .people-button .avatar + .avatar {
    margin-left: -4px;
  }
  .people-more {
    background: var(--surface-raised);
  }
  @media (max-width: 700px) {
    .people-button .avatar + .avatar {
      margin-left: -19px;
    }
  }
  .people-colors {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 8px;
    padding: 2px;
  }
  .people-colors button {
    height: 24px;
    border: 0;
    border-radius: 6px;
    cursor: pointer;
  }
  .people-colors [aria-pressed='true'] {
    box-shadow:
      0 0 0 2px var(--surface-solid),
      0 0 0 4px var(--text);
  }
  .people-colors :disabled {
    scale: 1 0.3;
    cursor: default;
  }
  .people-list .list-item {
    padding-inline: 0;
  }
`);

export interface Person {
  readonly author: string;
  readonly name: string;
  readonly color: string;
  /** The id of their peer while they are in the room. */
  readonly peer?: string;
  /** Counts their edits, so it is asked only for the list. */
  readonly detail: () => string;
}

const MAX_AVATARS = 4;

/** Who is here, at a glance. */
export function peopleButton(here: readonly Person[], isOpen: boolean, onClick: () => void): unknown {
  const shown = here.length > MAX_AVATARS ? here.slice(0, MAX_AVATARS - 1) : here;
  const more = here.length - shown.length;
  return html`<div class="surface bar">
    <button
      class="button quiet people-button"
      aria-label="People"
      aria-expanded=${isOpen}
      data-tip="${plural(here.length, 'person', 'people')} here"
      data-tip-text=${here.map(({ name }) => name).join(', ')}
      @click=${onClick}
    >
      ${here.length === 0 ? icon(Users) : nothing}${shown.map(avatar)}${more > 0 ? html`<span class="avatar people-more" data-text="+${more}"></span>` : nothing}
    </button>
  </div>`;
}

export interface PeoplePanel {
  /** A watcher is nobody to the others. */
  readonly me: Person | undefined;
  readonly others: readonly Person[];
  readonly colors: readonly string[];
  readonly maxNameLength: number;
  readonly onProfile: (profile: { name?: string; color?: string }) => void;
  /** What other features offer for a person, such as following their camera. */
  readonly actionsFor: (person: Person) => unknown;
}

export function peoplePanel({
  me,
  others,
  colors,
  maxNameLength,
  onProfile,
  actionsFor,
}: PeoplePanel): unknown {
  const swatch = (color: string, index: number) => {
    const owner = color === me?.color ? undefined : others.find((other) => other.color === color);
    return html`<button
      style="background: ${color}"
      aria-label="Colour ${index + 1}"
      aria-pressed=${color === me?.color}
      data-tip=${owner ? `Taken by ${owner.name}` : nothing}
      ?disabled=${owner !== undefined}
      @click=${() => onProfile({ color })}
    ></button>`;
  };
  const row = (person: Person) =>
    html`<li class="list-item">
      ${avatar(person)}
      <div class="grow">
        <div class="truncate">${person.name}</div>
        <div class="small muted truncate">${person.detail()}</div>
      </div>
      ${actionsFor(person)}
    </li>`;
  const section = (title: string, people: Person[]) =>
    people.length === 0
      ? nothing
      : html`<h3 class="section-title">${title}</h3>
          <ul class="list people-list">
            ${people.map(row)}
          </ul>`;
  const here = others.filter(({ peer }) => peer);
  const away = others.filter(({ peer }) => !peer);
  const onChange = (name: string) => onProfile({ name });
  if (!me) return [section('Here now', here), section('Away', away)];
  return html`${textField({ label: 'Your name', value: me.name, maxLength: maxNameLength, onChange })}
    <div class="field" role="group" aria-label="Your colour">
      <span class="field-label">Your colour</span>
      <div class="people-colors">${colors.map(swatch)}</div>
    </div>
    ${section('Here now', [me, ...here])}${section('Away', away)}
    ${others.length === 0 ? emptyState(UserPlus, 'Only you so far', 'Press Share and send the link to a teammate.') : nothing}`;
}
