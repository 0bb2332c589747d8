/** Wires the page: opens the world that the address names, shows it, and installs the features. */
import { Page } from './page/context.js';
import { FEATURES } from './page/features/index.js';
import { loadHost } from './page/host.js';
import { openAddress } from './page/opening.js';
import { wantedQuality } from './page/quality.js';
import { exposeScripting } from './page/scripting.js';
import { hasWebGL2, TerrainView } from './render/view.js';
import { formatLink } from './room/link.js';
import { InputError, messageOf } from './terrain/input-error.js';
import { showDeadEnd, type DeadEnd } from './ui/shell/dead-end.js';
import { startEngineWorker } from './worker/client.js';
import { World } from './worker/world.js';

const element = (id: string) => document.getElementById(id)!;

const NO_WEBGL =
  'Terrajam draws the land with WebGL 2, which this browser does not offer. Turn on hardware acceleration in ' +
  'its settings, update the graphics driver, or use a current Chrome, Edge, Firefox or Safari.';

async function start(): Promise<Page> {
  const network = Promise.all([loadHost(), import('./room/room.js')]);
  if (!hasWebGL2()) throw new Error(NO_WEBGL);
  const address = new URL(location.href);
  const { doc, link, storage } = await openAddress(address);
  history.replaceState(null, '', formatLink(address.href, link));

  const canvas = element('view') as HTMLCanvasElement;
  const heights = await storage.readHeights();
  const world = new World(doc, startEngineWorker());
  const engineFailure = new Promise<string>((resolve) => world.failed.on(resolve));
  if (heights) void world.adopt(heights);
  const view = new TerrainView(canvas, world.terrain, { quality: wantedQuality(address) });
  view.setEnvironment(doc.settings);

  const [host, { Room }] = await network;
  const room = new Room(doc, link, { signaling: link.signaling ?? host.signaling });
  const page = new Page(element('app'), { address, host, world, storage, room, canvas, view, engineFailure });
  // A feature that fails to load or install takes no other with it.
  for (const loaded of await Promise.allSettled(FEATURES.map((load) => load()))) {
    try {
      if (loaded.status === 'rejected') throw loaded.reason;
      loaded.value.install(page);
    } catch (error) {
      page.report(error);
    }
  }
  element('splash').remove();
  return page;
}

function deadEndOf(error: unknown): DeadEnd {
  const message = messageOf(error);
  return error instanceof InputError
    ? { title: 'This link does not work', message, wayOut: { label: 'Open Terrajam', href: './' } }
    : { title: 'Terrajam cannot start', message };
}

// Another link in the address bar differs only in its fragment, which alone would load nothing.
addEventListener('hashchange', () => location.reload());
const started = start();
exposeScripting(started);
started.catch((error) => {
  element('view').remove();
  showDeadEnd(element('splash'), deadEndOf(error));
});
