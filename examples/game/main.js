/** Walks on a world while a team sculpts it. `?feed=URL` names the feed; otherwise it is the server of this page. */
import { connect } from 'terrajam/game';
import { Game } from './rules.js';
import { Scene } from './scene.js';

const SIGHT_CELLS = 400;
const feed = new URLSearchParams(location.search).get('feed') ?? new URL('..', location.href);
const score = document.querySelector('#score');

async function connectWhenReady() {
  for (;;) {
    try {
      const terrain = await connect(feed, { scenery: true });
      if (terrain.scenery) return terrain;
      terrain.close();
      throw new Error('The feed is from an earlier release, and has no scenery.');
    } catch (error) {
      score.textContent = `Waiting for the world… (${error.message})`;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

const terrain = await connectWhenReady();
const game = new Game(terrain);
const sight = SIGHT_CELLS * terrain.description.cell;
const scene = new Scene(document.querySelector('canvas'), terrain, sight);
const held = new Set();
let lastMs;
let isFrameAsked = false;

function frame(nowMs) {
  const axis = (more, less) =>
    Number(more.some((key) => held.has(key))) - Number(less.some((key) => held.has(key)));
  const forward = axis(['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown']);
  const turn = axis(['KeyD', 'ArrowRight'], ['KeyA', 'ArrowLeft']);
  game.step(Math.min(0.1, (nowMs - (lastMs ?? nowMs)) / 1000), { forward, turn });
  // If the feed is away, the game goes on with the blocks that it has.
  terrain.loadAround(game.player.x, game.player.z, sight).catch(() => undefined);
  scene.draw(game);
  const total = game.collected.size + game.pickups.length;
  score.textContent =
    total > 0
      ? `${game.collected.size} of ${total} collected`
      : 'Place markers in the editor to make pickups';
  isFrameAsked = false;
  lastMs = forward || turn ? nowMs : undefined;
  if (forward || turn) askForFrame();
}

function askForFrame() {
  if (!isFrameAsked) requestAnimationFrame(frame);
  isFrameAsked = true;
}

function show(change) {
  scene.update(change).catch(console.warn).then(askForFrame);
  askForFrame();
}

terrain.onChange(show);
addEventListener('keydown', ({ code }) => askForFrame(held.add(code)));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
addEventListener('resize', askForFrame);
show({ loaded: [], dropped: [] });

// For the console, and for the tests.
Object.assign(window, { game, terrain });
