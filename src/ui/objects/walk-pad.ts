/** What two thumbs walk with. */
import { css, html, nothing } from 'lit';
import { ArrowBigUp } from 'lucide';
import { adoptStyles, icon } from '../kit/index.js';

adoptStyles(css`
  .walk-stick,
  .walk-jump {
    position: absolute;
    top: calc(100% - 200px);
    display: grid;
    place-items: center;
    border: 2px solid rgb(255 255 255 / 0.7);
    border-radius: 50%;
    background: rgb(16 20 26 / 0.4);
    translate: -50% -50%;
  }
  .walk-stick {
    left: 80px;
    width: 108px;
    height: 108px;
  }
  .walk-stick > div {
    width: 46px;
    height: 46px;
    border-radius: 50%;
    background: rgb(255 255 255 / 0.8);
  }
  .walk-jump {
    left: calc(100% - 64px);
    width: 68px;
    height: 68px;
    pointer-events: auto;
    touch-action: none;
    user-select: none;
  }
  .walk-jump:active {
    background: var(--accent);
  }
  .walk-jump .icon {
    width: 30px;
    height: 30px;
  }
  @media (max-height: 500px) {
    .walk-stick,
    .walk-jump {
      top: calc(100% - 120px);
    }
    .walk-jump {
      left: calc(100% - 116px);
    }
  }
`);

/** The stick rests in a corner until a thumb holds it. All four are CSS pixels. */
export function walkPad(
  stick: { x: number; y: number; right: number; down: number } | undefined,
  onJump: () => void,
): unknown {
  // A second finger makes no click, so only keys and screen readers jump by one.
  const onClick = ({ detail }: MouseEvent) => detail === 0 && onJump();
  return html`<div class="walk-stick" style=${stick ? `left: ${stick.x}px; top: ${stick.y}px` : nothing}>
      <div style=${stick ? `translate: ${stick.right}px ${stick.down}px` : nothing}></div>
    </div>
    <button class="walk-jump" aria-label="Jump now" @pointerdown=${onJump} @click=${onClick}>
      ${icon(ArrowBigUp)}
    </button>`;
}
