import { css, html, nothing } from 'lit';
import { adoptStyles, keys } from '../kit/index.js';

adoptStyles(css`
  .hint-line {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 2px 14px;
    padding: 5px 12px 5px 8px;
    color: var(--text-muted);
    font-size: 12px;
    pointer-events: none;
  }
  .hint-line > span {
    display: inline-flex;
    align-items: center;
    gap: 5px;
  }
`);

const NEEDS_KEYBOARD = /Shift|Mod|Ctrl|Alt|Esc|Enter|Delete|Backspace|Backslash|Key|Bracket|^.$/;

/** Draws `Drag: raise · Shift: lower`. For fingers it leaves out the keys, and says "tap" for "click". */
export function hintLine(hint: string, isTouch: boolean): unknown {
  const parts = hint.split(' · ').flatMap((part) => {
    const [, input, action] = /^(.+?): (.*)$/.exec(part) ?? [];
    if (!input) return part ? html`<span>${part}</span>` : [];
    if (isTouch && NEEDS_KEYBOARD.test(input)) return [];
    const named = isTouch ? input.replace('Click', 'Tap').replace('click', 'tap') : input;
    return html`<span>${keys(named)}${action}</span>`;
  });
  return parts.length > 0 ? html`<p class="surface hint-line">${parts}</p>` : nothing;
}
