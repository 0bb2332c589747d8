import { css, html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { adoptStyles, UiElement } from '../kit/index.js';

adoptStyles(css`
  virtual-list {
    display: block;
    min-height: 0;
    overflow-y: auto;
    overscroll-behavior: contain;
  }
  .virtual-rows {
    position: relative;
    padding: 0;
    list-style: none;
  }
  .virtual-rows > li {
    position: absolute;
    inset-inline: 0;
  }
`);

/** Rows beyond each end of the view, so that Tab and a quick scroll find them ready. */
const SPARE_ROWS = 4;

/** A list of rows of one height, of which only those in view exist. */
class VirtualList extends UiElement {
  static override properties = { rows: { attribute: false } };
  declare rows: Rows;
  private revealed: number | undefined;

  constructor() {
    super();
    this.addEventListener('scroll', () => this.requestUpdate(), { passive: true });
  }

  override render(): unknown {
    const { count, height, row, label } = this.rows;
    const first = Math.max(0, Math.floor(this.scrollTop / height) - SPARE_ROWS);
    const end = Math.min(count, Math.ceil((this.scrollTop + innerHeight) / height) + SPARE_ROWS);
    const indices = Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
    const role = label ? nothing : 'none';
    const item = (index: number) =>
      html`<li
        style="top: ${index * height}px; height: ${height}px"
        role=${role}
        aria-setsize=${label ? count : nothing}
        aria-posinset=${label ? index + 1 : nothing}
      >
        ${row(index)}
      </li>`;
    return html`<ul
      class="virtual-rows"
      role=${role}
      aria-label=${label ?? nothing}
      style="height: ${count * height}px"
    >
      ${repeat(indices, (index) => index, item)}
    </ul>`;
  }

  override updated(): void {
    const { current, height } = this.rows;
    if (current !== undefined && current !== this.revealed) {
      const lowest = (current + 1) * height - this.clientHeight;
      this.scrollTop = Math.min(current * height, Math.max(lowest, this.scrollTop));
    }
    this.revealed = current;
  }
}
customElements.define('virtual-list', VirtualList);

export interface Rows {
  /** Without one it is no list to a screen reader, and the rows need roles of their own. */
  readonly label?: string;
  readonly count: number;
  /** CSS pixels. */
  readonly height: number;
  readonly row: (index: number) => unknown;
  /** Scrolled into view when it changes. */
  readonly current?: number;
}

export const virtualList = (rows: Rows): unknown => html`<virtual-list .rows=${rows}></virtual-list>`;
