import { css } from 'lit';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .home {
    gap: 14px;
  }
  .home .spread {
    flex-wrap: wrap;
  }
  .home-grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(172px, 45%), 1fr));
    gap: 10px;
    padding: 0;
    list-style: none;
  }
  .home-card {
    overflow: hidden;
    border-radius: var(--radius-small);
    background: var(--surface-raised);
  }
  .home-open {
    display: block;
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    text-align: start;
    outline-offset: -2px;
    cursor: pointer;
  }
  .home-open:hover .home-picture {
    filter: brightness(1.12);
  }
  .home-picture {
    display: grid;
    place-items: center;
    width: 100%;
    aspect-ratio: 16 / 10;
    object-fit: cover;
    background: linear-gradient(#38506b, #24303d);
    color: var(--text-muted);
  }
  .home-picture > .icon {
    width: 32px;
    height: 32px;
  }
  .home-caption {
    display: grid;
    padding: 8px 10px 0;
  }
  .home-card-actions {
    display: flex;
    padding: 2px;
    color: var(--text-muted);
  }
  .home-card-actions > :last-child {
    margin-left: auto;
  }
  .home-card .input {
    width: 100%;
  }
  /* However many worlds there are, the other ways to get one stay in view. */
  @media (min-width: 641px) and (min-height: 501px) {
    .home-footer {
      position: sticky;
      bottom: -20px;
      margin-block: -10px -20px;
      padding-block: 10px 16px;
      background: var(--surface-solid);
    }
  }
  .home-join {
    flex: 1 1 260px;
  }
`);
