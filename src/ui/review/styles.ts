import { css } from 'lit';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .review-range {
    display: grid;
    grid-template-columns: 3fr 2fr;
    gap: var(--gap);
  }
  .review-range > * {
    min-width: 0;
  }
  .review-range + .progress {
    flex: none;
    margin-block: -7px;
  }
  .review-legend {
    flex: none;
    max-height: min(170px, 22vh);
    margin-inline: -8px;
    overflow-y: auto;
  }
  .review-legend .list-item {
    gap: 0;
    padding-block: 2px;
  }
  .review-legend .avatar {
    margin-right: 10px;
  }
  .review-legend .icon-button {
    --control: 28px;
  }
  .review-faded > :is(.avatar, .grow),
  .review-row.review-faded::before {
    opacity: 0.55;
  }
  .review-list {
    display: contents;
  }
  .review-list virtual-list {
    min-height: 58px;
    margin: 0 -8px -6px;
  }
  .review-row {
    height: 100%;
    padding-block: 0;
    line-height: 1.3;
  }
  .review-row::before {
    align-self: stretch;
    flex: none;
    width: 5px;
    margin-block: 6px;
    border-radius: 3px;
    background: var(--stripe);
    content: '';
  }
  .review-row time {
    flex: none;
  }
  .review-words {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .review-struck {
    text-decoration: line-through;
  }
  .review-card {
    width: min(440px, 100%);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  .review-card .actions {
    justify-content: flex-start;
    margin: 0;
  }
  /* Its choices carry names. They share the room and are cut short, so that all stay on the card. */
  .review-card:has(.review-ways) {
    max-height: 60vh;
  }
  .review-ways :is(.segments, .actions) {
    display: grid;
    grid-auto-columns: minmax(0, auto);
    grid-auto-flow: column;
  }
  .review-ways .actions {
    grid-auto-flow: row;
    grid-template-columns: 1fr 1fr;
  }
  .review-ways :is(.segments, .actions) button {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .review-ways .actions > :nth-child(3):last-child {
    grid-column: span 2;
  }
  .review-card summary {
    cursor: pointer;
  }
  .review-card details .list {
    max-height: 150px;
    overflow-y: auto;
  }
  .review-bar {
    flex-wrap: wrap;
    justify-content: center;
    gap: 4px 8px;
  }
  .review-bar .field > .field-label,
  .review-tabs .field > .field-label {
    display: none;
  }
  .review-bar .segments button {
    flex: none;
    padding-inline: 10px;
    white-space: nowrap;
  }
  @media (max-width: 700px) {
    .frame:has(.review-card) .talk-thread {
      display: none;
    }
    .review-bar {
      column-gap: 4px;
    }
    .review-bar .segments button {
      padding-inline: 6px;
    }
  }
  .review-scale {
    width: 90px;
    height: 8px;
    border-radius: 4px;
  }
  .review-tip {
    position: absolute;
    top: 0;
    left: 0;
    gap: 6px;
    width: 230px;
    padding: 8px 10px;
    pointer-events: none;
  }
  .review-wipe {
    position: absolute;
    inset-block: 0;
    width: 24px;
    background: linear-gradient(#fff, #fff) center / 2px 100% no-repeat;
    cursor: ew-resize;
    pointer-events: auto;
    touch-action: none;
    translate: -50%;
  }
  .review-wipe > .surface {
    position: absolute;
    top: 18%;
    left: 50%;
    padding: 5px 10px;
    white-space: nowrap;
    translate: -50%;
  }
`);
