import { randomAuthorId } from '../doc/log/ids.js';

/** Who edits in this browser, in every world. */
export interface Identity {
  author: string;
  name?: string;
  color?: string;
}

const KEY = 'terrajam-1-identity';

/** Stands in where the browser forbids `localStorage`. */
let ofThisPage: Identity | undefined;

function readStored(): Identity | undefined {
  try {
    const { author, name, color } = JSON.parse(localStorage.getItem(KEY) ?? '') as Record<string, unknown>;
    if (typeof author !== 'string' || !/^[0-9a-f]{16}$/.test(author)) return undefined;
    return {
      author,
      ...(typeof name === 'string' && name.trim() !== '' && { name }),
      ...(typeof color === 'string' && /^#[0-9a-f]{6}$/i.test(color) && { color }),
    };
  } catch {
    return undefined;
  }
}

function store(identity: Identity): Identity {
  ofThisPage = identity;
  try {
    localStorage.setItem(KEY, JSON.stringify(identity));
  } catch {
    // It then lasts as long as the page.
  }
  return identity;
}

/** The same author after every reload, so that undo still knows whose strokes are whose. */
export function loadIdentity(): Identity {
  return readStored() ?? store(ofThisPage ?? { author: randomAuthorId() });
}

export function saveIdentity(profile: Omit<Identity, 'author'>): void {
  const { author, name, color } = loadIdentity();
  store({ author, name: profile.name ?? name, color: profile.color ?? color });
}

/** Calls back when another tab changes the identity. */
export function onIdentityChanged(listener: () => void): void {
  addEventListener('storage', ({ key }) => key === KEY && listener());
}

/** Makes this browser an author who has worked elsewhere, from the next page load on. */
export function claimIdentity({ author, name, color }: Identity): void {
  store({ author, name, color });
}
