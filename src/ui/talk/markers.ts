/** What stands over the land: comment pins, pings, and arrows to what is off the screen. */
import { css, html } from 'lit';
import type { Pixel } from '../../editor/gesture.js';
import type { Who } from '../../editor/people.js';
import { adoptStyles, authorStyle, avatar, shortName } from '../kit/index.js';
import '../labels/labels.js';

adoptStyles(css`
  .talk-marker {
    position: absolute;
    top: 0;
    left: 0;
    padding: 0;
    border: 0;
    background: none;
  }
  button.talk-marker {
    cursor: pointer;
    pointer-events: auto;
  }
  .talk-pin .avatar {
    display: grid;
    width: 30px;
    height: 30px;
    border: 2px solid #fff;
    border-bottom-left-radius: 2px;
    box-shadow: 0 2px 6px rgb(0 0 0 / 0.45);
  }
  .talk-pin {
    translate: 0 -100%;
  }
  .talk-pin[aria-expanded='true'] .avatar {
    outline: 3px solid var(--accent);
  }
  .talk-ping::before,
  .talk-ping::after {
    position: absolute;
    inset: -34px;
    border: 4px solid var(--color);
    border-radius: 50%;
    box-shadow: 0 0 0 1px rgb(0 0 0 / 0.4);
    animation: talk-ping 1.2s ease-out infinite;
    content: '';
  }
  .talk-ping::after {
    animation-delay: -0.6s;
  }
  @keyframes talk-ping {
    from {
      scale: 0.1;
    }
    70% {
      opacity: 1;
    }
    to {
      opacity: 0;
    }
  }
  .talk-arrow {
    display: grid;
    translate: -50% -50%;
    filter: drop-shadow(0 1px 2px rgb(0 0 0 / 0.6));
  }
  .talk-arrow::before {
    position: absolute;
    inset: -12px;
    background: var(--color);
    clip-path: polygon(100% 50%, 80% 32%, 80% 68%);
    content: '';
    rotate: var(--angle);
  }
`);

const EDGE = { x: 92, y: 88 };
const at = ({ x, y }: Pixel) => `transform: translate(${Math.round(x)}px, ${Math.round(y)}px)`;

export function pinMarker(
  spot: Pixel,
  who: Who,
  text: string,
  isOpen: boolean,
  onClick: () => void,
): unknown {
  return html`<button
    class="talk-marker talk-pin"
    style=${at(spot)}
    aria-label="Comment by ${who.name}"
    aria-expanded=${isOpen}
    data-tip=${who.name}
    data-tip-text=${text.slice(0, 140)}
    @click=${onClick}
  >
    ${avatar(who)}
  </button>`;
}

export function pingMarker(spot: Pixel, { name, color }: Who): unknown {
  return html`<div class="talk-marker talk-ping" style="${at(spot)}; --color: ${color}" role="status">
    <div class="name-tag truncate" style="${authorStyle(color)}; top: -36px">${shortName(name)} pinged</div>
  </div>`;
}

/** Stands at the screen's edge, clear of the bars, on the way to `spot`. */
export function edgeArrow(spot: Pixel, who: Who, label: string, onClick: () => void): unknown {
  const [halfWidth, halfHeight] = [innerWidth / 2, innerHeight / 2];
  const [right, down] = [spot.x - halfWidth, spot.y - halfHeight];
  const share = Math.min((halfWidth - EDGE.x) / Math.abs(right), (halfHeight - EDGE.y) / Math.abs(down));
  const place = { x: halfWidth + right * share, y: halfHeight + down * share };
  return html`<button
    class="talk-marker talk-arrow"
    style="${at(place)}; --color: ${who.color}; --angle: ${Math.atan2(down, right)}rad"
    aria-label=${label}
    data-tip=${label}
    @click=${onClick}
  >
    ${avatar(who)}
  </button>`;
}
