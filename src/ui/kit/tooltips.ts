import { css, html, render } from 'lit';
import { adoptStyles } from './element.js';
import { keys } from './shortcuts.js';

adoptStyles(css`
  .tooltip {
    position: fixed;
    inset: auto;
    width: max-content;
    max-width: 250px;
    margin: 0;
    padding: 6px 9px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    color: var(--text);
    font-size: 12px;
    pointer-events: none;
  }
`);

const DELAY_MS = 350;
const MARGIN = 8;

/** Shows `data-tip`, with `data-tip-keys` and `data-tip-text`, for whatever is hovered or has keyboard focus. */
export function installTooltips(): void {
  const tip = Object.assign(document.createElement('div'), { className: 'tooltip', popover: 'manual' });
  tip.ariaHidden = 'true';
  document.body.append(tip);
  let owner: HTMLElement | null = null;
  let timer: number | undefined;
  // An open tooltip follows its owner's words, as the sync indicator's change.
  const rewording = new MutationObserver(() => owner && show(owner));

  function show(target: HTMLElement): void {
    if (!target.isConnected) return;
    const { tip: title, tipKeys, tipText } = target.dataset;
    render(
      html`<div class="spread">${title}${tipKeys && keys(tipKeys)}</div>
        <div class="muted">${tipText}</div>`,
      tip,
    );
    tip.togglePopover(true);
    rewording.observe(target, { attributeFilter: ['data-tip', 'data-tip-keys', 'data-tip-text'] });
    const box = target.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tip;
    const fitsBelow = box.bottom + height + 2 * MARGIN < innerHeight;
    const left = Math.min(box.left + (box.width - width) / 2, innerWidth - width - MARGIN);
    tip.style.left = `${Math.max(MARGIN, left)}px`;
    tip.style.top = `${fitsBelow ? box.bottom + MARGIN : box.top - height - MARGIN}px`;
  }

  function follow(element: EventTarget | null): void {
    const target = element instanceof Element ? element.closest<HTMLElement>('[data-tip]') : null;
    if (target === owner) return;
    owner = target;
    const wasShown = tip.matches(':popover-open');
    clearTimeout(timer);
    rewording.disconnect();
    tip.togglePopover(false);
    if (target) timer = window.setTimeout(() => show(target), wasShown ? 0 : DELAY_MS);
  }

  addEventListener('pointerover', ({ target, pointerType }) =>
    follow(pointerType === 'touch' ? null : target),
  );
  addEventListener('focusin', ({ target }) =>
    follow((target as Element).matches(':focus-visible') ? target : null),
  );
  for (const type of ['pointerdown', 'keydown', 'focusout']) addEventListener(type, () => follow(null), true);
}
