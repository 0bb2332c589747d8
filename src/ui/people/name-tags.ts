import { css, html, render } from 'lit';
import { adoptStyles, authorStyle } from '../kit/index.js';

adoptStyles(css`
  .name-tag {
    position: absolute;
    top: 0;
    left: 0;
    max-width: 180px;
    padding: 1px 8px;
    border-radius: 10px;
    box-shadow: 0 1px 4px rgb(0 0 0 / 0.35);
    font-size: 12px;
    font-weight: 600;
    translate: -50% -150%;
  }
`);

export interface NameTag {
  readonly name: string;
  readonly color: string;
  /** CSS pixels. */
  readonly x: number;
  readonly y: number;
}

export function renderNameTags(tags: readonly NameTag[], parent: HTMLElement): void {
  const tag = ({ name, color, x, y }: NameTag) => {
    const style = `${authorStyle(color)}; transform: translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    return html`<div class="name-tag truncate" style=${style}>${name}</div>`;
  };
  render(tags.map(tag), parent);
}
