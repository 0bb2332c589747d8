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
      'left . panel' minmax(0, 1fr)
      'left bottom panel' auto / auto minmax(0, 1fr) auto;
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
  .frame .slot-top-right {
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
  .frame :is(.slot-bottom-left, .slot-bottom-right) {
    flex: none;
    flex-direction: column;
  }
  .frame .slot-bottom-right {
    align-items: flex-end;
  }
  /* Room to spare goes to balancing the tools, so that the hint line sits under the middle of the view. */
  @media (min-width: 701px) {
    .frame .slot-bottom-center {
      flex-basis: auto;
    }
    .frame:has(.tool-panel):not(:has(.side-panel)) .slot-bottom-right {
      flex: 0 10000 310px;
      min-width: max-content;
    }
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
    grid-area: panel;
    flex-direction: column;
    align-self: start;
    width: 320px;
    max-height: 100%;
    margin-left: var(--gap);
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
  @media (max-width: 700px) {
    .frame {
      --gap: 6px;
      grid-template: 'top' auto '.' minmax(0, 1fr) 'bottom' auto 'left' auto / minmax(0, 1fr);
      padding-inline: 6px;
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
    /* Keeps the middle of the view above the sheet. */
    body:has(.side-panel) #view {
      height: 60%;
    }
    .frame:has(.side-panel) :is(.slot-left, .hint-line) {
      display: none;
    }
  }
`);
