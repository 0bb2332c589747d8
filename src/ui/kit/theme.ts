import { css } from 'lit';
import { adoptStyles } from './element.js';

adoptStyles(css`
  :root {
    --surface: rgb(24 27 33 / 0.95);
    --surface-solid: #1b1e25;
    --surface-raised: #2c313b;
    --surface-sunken: #111318;
    --hover: rgb(255 255 255 / 0.09);
    --border: rgb(255 255 255 / 0.11);
    --text: #eef0f4;
    --text-muted: #a9b0bd;
    --accent: #ffb454;
    --on-accent: #241602;
    --danger: #ff8a80;
    --warning: #ffd166;
    --success: #74d99f;
    --info: #8cc4ff;
    --radius: 12px;
    --radius-small: 8px;
    --gap: 8px;
    --control: 32px;
    --shadow: 0 1px 2px rgb(0 0 0 / 0.25), 0 6px 20px rgb(0 0 0 / 0.22);
    color-scheme: dark;
    accent-color: var(--accent);
    scrollbar-color: rgb(255 255 255 / 0.25) transparent;
  }
  @media (pointer: coarse) {
    :root {
      --control: 40px;
    }
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  :where(h1, h2, h3, p, ul, ol, dl, dd, figure) {
    margin: 0;
  }
  :where(button, input, select, textarea) {
    color: inherit;
    font: inherit;
  }
  :where(a) {
    color: var(--accent);
  }
  :where(code),
  .mono {
    font-family: ui-monospace, 'SF Mono', Consolas, monospace;
    font-size: 0.93em;
  }
  kbd {
    display: inline-block;
    min-width: 18px;
    padding: 0 5px;
    border-radius: 5px;
    background: rgb(255 255 255 / 0.13);
    color: var(--text);
    font: inherit;
    font-size: 11px;
    font-weight: 550;
    line-height: 18px;
    text-align: center;
    white-space: nowrap;
  }
  .keys {
    display: inline-flex;
    flex: none;
    gap: 3px;
  }
  .icon {
    flex: none;
    width: 18px;
    height: 18px;
    stroke-width: 1.75;
  }
  .surface {
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--text);
    pointer-events: auto;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 10px;
  }
  .row,
  .spread,
  .actions {
    display: flex;
    align-items: center;
    gap: var(--gap);
  }
  .spread {
    justify-content: space-between;
  }
  .actions {
    flex-wrap: wrap;
    justify-content: flex-end;
    margin-top: 6px;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }
  .muted {
    color: var(--text-muted);
  }
  .small {
    font-size: 12px;
  }
  .truncate {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .section-title {
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  .list {
    display: flex;
    flex-direction: column;
    gap: 1px;
    padding: 0;
    list-style: none;
  }
  .list-item {
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    width: 100%;
    min-height: var(--control);
    padding: 4px 8px;
    border: 0;
    border-radius: var(--radius-small);
    background: none;
    text-align: start;
    outline-offset: -2px;
  }
  :is(button, a).list-item:not(:disabled):hover,
  .list-item:is([aria-selected='true'], [aria-current='true']) {
    background: var(--hover);
    cursor: pointer;
  }
  .list-item:disabled {
    opacity: 0.45;
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (max-width: 700px) {
    .wide-only {
      display: none !important;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`);
