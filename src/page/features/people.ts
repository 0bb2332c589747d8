/** Who I am, and who else is in the room or has worked on the world. */
import { Users } from 'lucide';
import { plural } from '../../base/plural.js';
import { AUTHOR_COLORS, MAX_NAME_LENGTH, profile as profileEdit } from '../../doc/kinds/authors.js';
import { defaultName } from '../../editor/people.js';
import { catalogue } from '../../storage/catalogue.js';
import { loadIdentity, onIdentityChanged, saveIdentity } from '../../storage/identity.js';
import { peopleButton, peoplePanel, type Person } from '../../ui/people/people.js';
import type { Page } from '../context.js';

const PANEL = 'people';
/** The name and colour that this device last brought to a world. */
const BROUGHT = 'brought-profile';

/** Until the world arrives, and with it the colours that are taken, a joiner has only what this device remembers. */
function myProfile({ doc }: Page) {
  const remembered = loadIdentity();
  const { name, color } = doc.authors().find(({ id }) => id === doc.author) ?? remembered;
  return { author: doc.author, name: name || defaultName(doc.author), color: color ?? doc.freeColor() };
}

/** Everyone with a peer in the room, once each, and then the authors who are away. */
function everyoneElse({ doc, room }: Page): Person[] {
  const authors = new Map(doc.authors().map((author) => [author.id, author]));
  const editsOf = (author: string) => plural(authors.get(author)?.edits ?? 0, 'edit');
  const people = new Map<string, Person>();
  for (const { id, presence, link } of room.peers) {
    if (!presence.profile) continue;
    const { author, keeper } = presence.profile;
    const detail = () => `${keeper ? 'Keeps the world' : editsOf(author)} · ${link}`;
    people.set(author, { ...presence.profile, peer: id, detail });
  }
  for (const { id, name, color } of authors.values()) {
    if (!people.has(id)) people.set(id, { author: id, name, color, detail: () => editsOf(id) });
  }
  if (!doc.isWatched) people.delete(doc.author);
  return [...people.values()];
}

const isFree = ({ doc }: Page, color: string | undefined) =>
  color !== undefined && !doc.authors().some((other) => other.id !== doc.author && other.color === color);

/**
 * Gives the world the name and colour that were chosen in another. Each choice is brought only once, or an author's
 * two devices would keep overruling each other.
 */
async function bringProfile(page: Page): Promise<void> {
  const { doc } = page;
  const brought = await catalogue.readLocal<{ name?: string; color?: string }>(doc.id, BROUGHT);
  const { author, name, color } = loadIdentity();
  if (!doc.creation || author !== doc.author) return;
  if (name !== brought?.name) doc.setProfile({ name });
  if (color !== brought?.color && isFree(page, color)) doc.setProfile({ color });
  await catalogue.writeLocal(doc.id, BROUGHT, { name, color });
}

export function install(page: Page): void {
  const { doc, room, panels } = page;
  let announced = '';
  function announce(): void {
    const profile = myProfile(page);
    if (JSON.stringify(profile) !== announced) room.setPresence({ profile });
    announced = JSON.stringify(profile);
  }

  function changeProfile({ name, color }: { name?: string; color?: string }): void {
    const change = name === undefined ? { color } : { name: name.trim() || defaultName(doc.author) };
    saveIdentity(change);
    if (doc.creation) doc.setProfile(change);
    announce();
    page.refresh();
    void bringProfile(page);
  }

  function enterWorld(): void {
    if (doc.log.ofKind(profileEdit).some(({ author }) => author === doc.author)) return;
    const { name = defaultName(doc.author), color } = loadIdentity();
    doc.setProfile({ name, color: isFree(page, color) ? color : doc.freeColor() });
  }

  if (!doc.isWatched) {
    announce();
    doc.changed.on(announce);
    void room.loaded.then(enterWorld).then(() => bringProfile(page));
    onIdentityChanged(() => void bringProfile(page));
  }
  for (const signal of [room.joined, room.left]) signal.on(page.refresh);
  room.presenceChanged.on(({ fields }) => fields.includes('profile') && page.refresh());

  const me = (): Person | undefined => {
    if (doc.isWatched) return undefined;
    const edits = () => doc.authors().find(({ id }) => id === doc.author)?.edits ?? 0;
    return { ...myProfile(page), detail: () => `You · ${plural(edits(), 'edit')}` };
  };
  panels.add({
    id: PANEL,
    label: 'People',
    icon: Users,
    button: false,
    render: () =>
      peoplePanel({
        me: me(),
        others: everyoneElse(page),
        colors: AUTHOR_COLORS,
        maxNameLength: MAX_NAME_LENGTH,
        onProfile: changeProfile,
        actionsFor: (person) => page.personActions.all.map(({ render }) => render(person)),
      }),
  });
  page.slots.add({
    slot: 'top-right',
    order: 20,
    render: () => {
      const here = [me() ?? [], everyoneElse(page).filter(({ peer }) => peer)].flat();
      return peopleButton(here, panels.current === PANEL, () => panels.toggle(PANEL));
    },
  });
}
