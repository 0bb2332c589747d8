import { css } from 'lit';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .frame,
  .slot-overlay,
  .drop-target {
    position: fixed;
    inset: 0;
    overflow: hidden;
    pointer-events: none;
  }
  .frame {
    display: grid;
    grid-template:
      'top top top' auto
      'left . right' minmax(0, 1fr)
      'left bottom right' auto / auto minmax(0, 1fr) auto;
    row-gap: var(--gap);
    padding: max(10px, env(safe-area-inset-top)) max(10px, env(safe-area-inset-right))
      max(10px, env(safe-area-inset-bottom)) max(10px, env(safe-area-inset-left));
  }
  .frame-top,
  .frame-bottom,
  .frame .slot {
    display: flex;
    align-items: flex-start;
    gap: var(--gap);
    min-width: 0;
  }
  .frame-top {
    position: relative;
    grid-area: top;
  }
  .frame :is(.slot-top-center, .slot-bottom-center) {
    flex: 1;
    flex-direction: column;
    align-items: center;
  }
  .frame :is(.slot-top-right, .undo-bar) {
    flex: none;
  }
  .slot-top-right > .button {
    height: calc(var(--control) + 10px);
    padding: 0 16px;
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
  .frame :is(button, a, input) {
    pointer-events: auto;
  }
  .slot-left {
    grid-area: left;
    min-height: 0;
    margin-right: var(--gap);
  }
  .frame-bottom {
    grid-area: bottom;
    align-items: flex-end;
  }
  .frame-right {
    display: flex;
    grid-area: right;
    flex-direction: column;
    gap: var(--gap);
    min-height: 0;
    margin-left: var(--gap);
  }
  .frame .slot-bottom-right {
    grid-area: corner;
    flex: none;
    flex-direction: column;
    align-items: flex-end;
    margin-top: auto;
  }
  /* Room to spare goes to balancing the tools, so that the hint line sits under the middle of the view. */
  @media (min-width: 701px) and (orientation: landscape) {
    .frame :is(.slot-top-center, .slot-bottom-center) {
      flex-basis: auto;
    }
    .frame:has(.tool-panel):not(:has(.side-panel)) .frame-bottom::after {
      flex: 0 10000 190px;
      content: '';
    }
  }
  /* About a place on the land: a change, an overlap or a comment. */
  .land-card {
    max-height: 45vh;
    padding: 8px 8px 10px 14px;
  }
  /* A floating row of controls. */
  .bar {
    display: flex;
    align-items: center;
    gap: 2px;
    min-width: 0;
    padding: 4px;
  }
  .side-panel {
    display: flex;
    flex-direction: column;
    width: 320px;
    min-height: 0;
    animation: appear 0.12s ease-out;
  }
  .card-title {
    flex: none;
    padding: 6px 6px 2px 14px;
    font-size: 14px;
  }
  .card-title h2 {
    font-size: inherit;
    font-weight: 600;
  }
  .card-body {
    min-height: 0;
    padding: 4px 14px 14px;
    overflow-y: auto;
  }
  .drop-target {
    display: grid;
    place-items: center;
    border: 3px solid var(--accent);
    background: rgb(8 10 14 / 0.35);
  }
  .drop-target > .surface {
    padding: 0 24px;
    pointer-events: none;
  }
  @keyframes appear {
    from {
      scale: 0.98;
    }
  }
  @media (max-width: 900px) {
    .panel-buttons {
      position: absolute;
      top: calc(var(--control) + 10px + var(--gap));
      right: 0;
      flex-direction: column;
    }
    .frame:has(.panel-buttons) {
      --rail: calc(var(--control) + 10px + var(--gap));
    }
    .side-panel {
      margin-right: var(--rail);
    }
  }
  /* A phone on its side has no room for these beside a panel. */
  @media (max-height: 450px) {
    .frame:has(.side-panel) :is(.hint-line, .slot-bottom-right) {
      display: none;
    }
  }
  /* An upright tablet has no room between the sides, so the bottom row runs under them. */
  @media (min-width: 701px) and (max-width: 1100px) and (orientation: portrait) {
    .frame {
      grid-template:
        'top top top' auto
        'left panel panel' minmax(0, 1fr)
        'bottom bottom corner' auto / auto minmax(0, 1fr) auto;
    }
    .frame-right {
      display: contents;
    }
    .side-panel {
      grid-area: panel;
      place-self: start end;
      max-height: 100%;
    }
    .frame .slot-bottom-right {
      margin-left: var(--gap);
    }
  }
  @media (max-width: 700px) {
    .frame {
      --gap: 6px;
      grid-template: 'top' auto 'corner' minmax(0, 1fr) 'bottom' auto 'left' auto / minmax(0, 1fr);
      padding-inline: 6px;
    }
    .frame-right {
      display: contents;
    }
    .frame-top {
      flex-wrap: wrap;
      justify-content: space-between;
    }
    .frame .slot-top-center {
      flex-basis: 100%;
      order: 1;
      padding-right: var(--rail);
    }
    .frame .slot-top-left {
      flex: 1 1 0;
      min-width: auto;
    }
    .slot-left {
      margin: 0;
    }
    .side-panel {
      grid-area: left;
      width: auto;
      height: calc(42dvh + 10px);
      max-height: none;
      margin: 0 -6px -10px;
      border-radius: var(--radius) var(--radius) 0 0;
      background: var(--surface-solid);
    }
    .side-panel > .card-body {
      flex: 1;
    }
    /* Keeps the middle of the view above the sheet. */
    body:has(.side-panel):not(:has(.land-card)) #view {
      height: 60%;
    }
    .frame:has(.side-panel) :is(.slot-left, .hint-line) {
      display: none;
    }
    /* A card about a place takes the sheet's room, so that the place stays in view. */
    .frame:has(.land-card) .side-panel {
      height: auto;
      padding-bottom: 4px;
    }
    .frame:has(.land-card) .side-panel > .card-body {
      display: none;
    }
  }
`);
