/** Wires the page: opens the world that the address names, shows it, and installs the features. */
import { InputError, messageOf } from './base/input-error.js';
import { LiveWorld } from './engine/live-world.js';
import { startEngineWorker } from './engine/worker/client.js';
import { Page } from './page/context.js';
import { keepViewpoint, showStoredHeights } from './page/first-view.js';
import { loadHost } from './page/host.js';
import { chooseWorld, loadWorld } from './page/opening.js';
import { wantedQuality } from './page/preferences.js';
import { exposeScripting } from './page/scripting.js';
import { shareHeights } from './page/shared-heights.js';
import { hasWebGL2, TerrainView } from './render/view.js';
import { formatLink, isWatchLink } from './room/link.js';
import { showDeadEnd, type DeadEnd } from './ui/shell/dead-end.js';

const element = (id: string) => document.getElementById(id)!;

const NO_WEBGL =
  'Terrajam draws the land with WebGL 2, which this browser does not offer. Turn on hardware acceleration in ' +
  'its settings, update the graphics driver, or use a current Chrome, Edge, Firefox or Safari.';

async function start(): Promise<Page> {
  const network = Promise.all([loadHost(), import('./room/room.js')]);
  const features = import('./page/features/index.js');
  const engine = startEngineWorker();
  const engineFailure = new Promise<string>((resolve) =>
    engine.events.on((event) => event.type === 'failure' && resolve(event.message)),
  );
  if (!hasWebGL2()) throw new Error(NO_WEBGL);
  const address = new URL(location.href);
  const canvas = element('view') as HTMLCanvasElement;
  // Its Worker makes the materials while the world loads.
  const view = new TerrainView(canvas, undefined, { quality: wantedQuality(address) });
  const { doc, link } = await chooseWorld(address);
  const world = new LiveWorld(doc, engine);
  world.cachedLookArrived.on((look) => {
    view.setEnvironment(look);
    view.setTexturing(look.texturing);
    view.setLayerLooks(look.layerColors.map((color) => ({ color })));
  });
  view.setSource(world.terrain);
  keepViewpoint({ doc, view });
  const storage = await loadWorld({ doc, link }, async (heights) => {
    if (!(await showStoredHeights(world, view, heights))) return;
    element('splash').classList.add('over-land');
    // The picture reaches the screen only once this frame's task has ended.
    await new Promise((resolve) => setTimeout(resolve));
  });
  history.replaceState(null, '', formatLink(address.href, link));
  view.setEnvironment(doc.settings);

  const [host, { Room }] = await network;
  const options = { signaling: link.signaling ?? host.signaling };
  const room = isWatchLink(link)
    ? new (await import('./room/watch/watch-room.js')).WatchRoom(doc, link, options)
    : new Room(doc, link, options);
  if (room instanceof Room) shareHeights(room, { world, doc });
  const page = new Page(element('app'), { address, host, world, storage, room, canvas, view, engineFailure });
  // A feature that fails to install takes no other with it.
  for (const feature of (await features).FEATURES) page.attempt(() => feature.install(page));
  element('splash').remove();
  return page;
}

function deadEndOf(error: unknown): DeadEnd {
  const message = messageOf(error);
  return error instanceof InputError
    ? { title: 'This link does not work', message, wayOut: { label: 'Open Terrajam', href: './' } }
    : { title: 'Terrajam cannot start', message };
}

let openPage: Page | undefined;
// Another link in the address bar differs only in its fragment, which alone would load nothing.
addEventListener('hashchange', (event) => (openPage ? openPage.departure.follow(event) : location.reload()));
const started = start().then((page) => (openPage = page));
exposeScripting(started);
started.catch((error) => {
  element('view').remove();
  element('splash').classList.remove('over-land');
  showDeadEnd(element('splash'), deadEndOf(error));
});
