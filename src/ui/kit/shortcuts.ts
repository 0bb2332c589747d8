/**
 * A shortcut is modifiers and a key, joined by `+`: `Mod+Shift+Z`. `Mod` is Ctrl or Cmd. A single character
 * matches what the key types; a code such as `Digit1` or `BracketLeft` matches its position on any layout.
 */
import { html, type TemplateResult } from 'lit';

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

export function matchesShortcut(shortcut: string, press: KeyPress): boolean {
  const parts = shortcut.split('+');
  const key = parts[parts.length - 1];
  if (parts.includes('Mod') !== (press.ctrlKey || press.metaKey)) return false;
  if (parts.includes('Alt') !== press.altKey) return false;
  // Whether a sign takes Shift depends on the layout.
  if (/^\W$/.test(key)) return press.key === key;
  if (parts.includes('Shift') !== press.shiftKey) return false;
  if (key.length > 1) return press.code === key || press.key === key;
  const typesLatin = press.key.length > 1 || press.key < '\u0250';
  return typesLatin ? press.key.toUpperCase() === key : press.code === `Key${key}`;
}

const isApple = /Mac|iP/.test(globalThis.navigator?.platform ?? '');
const keyNames = new Map([
  ['Mod', isApple ? '⌘' : 'Ctrl'],
  ['Alt', isApple ? '⌥' : 'Alt'],
  ['Escape', 'Esc'],
  ['BracketLeft', '['],
  ['BracketRight', ']'],
  ['Backslash', '\\'],
]);

function nameKey(character: string, code: string): void {
  if (!code.startsWith('Digit')) keyNames.set(code, character === 'ß' ? character : character.toUpperCase());
}

/** Names positional keys as this keyboard labels them. Where the browser does not tell, each press does. */
export async function learnKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  if (layout?.size) return layout.forEach(nameKey);
  addEventListener('keydown', (event) => {
    const isPlain = !['Shift', 'Alt', 'AltGraph'].some((modifier) => event.getModifierState(modifier));
    if (isPlain && /^\S$/.test(event.key)) nameKey(event.key, event.code);
  });
}

/** Letters with spaces between them, as in `W A S D`, are a cluster of keys by position. */
function keyName(key: string): string {
  if (/^[A-Z]( [A-Z])+$/.test(key)) return key.replace(/\w/g, (letter) => keyName(`Key${letter}`));
  return keyNames.get(key) ?? key.replace(/^(Digit|Key)(?=.$)/, '');
}

/** Draws a shortcut as key caps. */
export const keys = (shortcut: string): TemplateResult =>
  html`<span class="keys">${shortcut.split('+').map((key) => html`<kbd>${keyName(key)}</kbd>`)}</span>`;

/** A dialog keeps every key to itself. */
export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

/** Whether keys now go into a text field or a list of options. */
export function isTyping({ target }: Event): boolean {
  const fields =
    'textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio], [type=color])';
  return target instanceof Element && target.matches(fields);
}
