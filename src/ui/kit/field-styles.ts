import { css } from 'lit';
import { adoptStyles } from './element.js';

adoptStyles(css`
  .input {
    min-width: 0;
    min-height: var(--control);
    padding: 4px 9px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    outline-offset: -1px;
  }
  select.input {
    padding-right: 28px;
    appearance: none;
    background: var(--surface-sunken)
      url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E%3Cpath d='m6 9 6 6 6-6' fill='none' stroke='%23a9b0bd' stroke-width='2'/%3E%3C/svg%3E")
      right 7px center / 15px no-repeat;
    text-overflow: ellipsis;
    cursor: pointer;
  }
  .input::placeholder {
    color: var(--text-muted);
  }
  .input[type='number'] {
    appearance: textfield;
    font-variant-numeric: tabular-nums;
  }
  .input::-webkit-inner-spin-button {
    display: none;
  }
  .field {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  .field-label,
  .field-unit {
    color: var(--text-muted);
    font-size: 12px;
  }
  .number-field .input {
    width: 84px;
    text-align: end;
  }
  .slider {
    gap: 0;
  }
  .slider .row {
    gap: 2px;
  }
  .slider .input {
    width: 60px;
    min-height: 24px;
    padding: 0 3px;
    border-radius: 5px;
    text-align: end;
  }
  .slider .input:not(:hover, :focus) {
    border-color: transparent;
    background: none;
  }
  .slider [type='range'] {
    --track: linear-gradient(to right, var(--accent) var(--fill), #454b58 var(--fill));
    width: 100%;
    height: calc(var(--control) - 14px);
    margin: 0;
    border-radius: 9px;
    appearance: none;
    background: var(--track) center / 100% 3px no-repeat;
    cursor: pointer;
  }
  .slider ::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    border-radius: 50%;
    appearance: none;
    background: var(--text);
  }
  .slider ::-moz-range-thumb {
    width: 14px;
    height: 14px;
    border: 0;
    border-radius: 50%;
    background: var(--text);
  }
  .toggle {
    min-height: 24px;
    cursor: pointer;
  }
  .toggle input {
    flex: none;
    width: 30px;
    height: 18px;
    margin: 0;
    border-radius: 9px;
    appearance: none;
    background: radial-gradient(circle, var(--text) 6px, transparent 6.75px) left / 18px no-repeat #555c6b;
    cursor: inherit;
    transition: background-position 0.12s;
  }
  .toggle input:checked {
    background: radial-gradient(circle, var(--on-accent) 6px, transparent 6.75px) right / 18px no-repeat
      var(--accent);
  }
  .segments {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    padding: 2px;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
  }
  .segments button {
    display: flex;
    flex: 1 1 auto;
    align-items: center;
    justify-content: center;
    gap: 5px;
    min-height: calc(var(--control) - 6px);
    padding: 0 8px;
    border: 0;
    border-radius: 6px;
    background: none;
    color: var(--text-muted);
    font-size: 12px;
    white-space: nowrap;
    cursor: pointer;
  }
  .segments .icon {
    width: 15px;
    height: 15px;
  }
  .segments button:hover {
    color: var(--text);
  }
  .segments [aria-pressed='true'] {
    background: #3b4250;
    color: var(--text);
  }
`);
