import { css } from 'lit';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .outliner-search,
  .outliner-actions {
    flex: none;
  }
  .outliner-actions {
    gap: 2px;
    margin: -4px -8px;
  }
  .outliner-actions > .grow {
    padding-left: 8px;
  }
  .outliner-tree {
    display: flex;
    flex-direction: column;
    min-height: 60px;
    margin: 0 -8px -6px;
    outline: 0;
  }
  .outliner-row {
    gap: 6px;
    height: 100%;
    min-height: 0;
    padding: 0 0 0 28px;
    cursor: default;
    touch-action: manipulation;
    user-select: none;
  }
  .outliner-row[aria-level='1'] {
    padding-left: 0;
    font-weight: 600;
  }
  .outliner-row:hover {
    background: var(--hover);
  }
  .list-item.outliner-row[aria-selected='true'] {
    background: rgb(255 180 84 / 0.22);
  }
  .outliner-tree:focus-visible .outliner-cursor {
    outline: 2px solid var(--accent);
  }
  .outliner-row .icon {
    width: 15px;
    height: 15px;
  }
  .outliner-row > .icon,
  .outliner-row .icon-button {
    color: var(--text-muted);
  }
  .outliner-row .icon-button {
    width: 26px;
    height: 100%;
    margin-inline: -3px;
  }
  .outliner-row > .icon-button:is(:first-child, :last-child) {
    margin-inline: 0 -4px;
  }
  .outliner-row > .icon-button:last-child {
    margin-right: 0;
  }
  .outliner-row .muted {
    margin-left: 4px;
    font-weight: 400;
  }
  .outliner-row .input {
    height: calc(100% - 2px);
  }
  .outliner-hidden > :is(.icon, .truncate) {
    opacity: 0.45;
  }
  @media (hover: hover) {
    .outliner-row:not(:hover, .outliner-cursor) .outliner-quiet {
      opacity: 0;
    }
  }
  @media (pointer: coarse) {
    .outliner-row .icon-button {
      width: var(--control);
    }
  }
`);
