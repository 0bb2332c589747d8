import { MonitorDown } from 'lucide';
import { catalogue } from '../../storage/catalogue.js';
import { gestureEnded } from '../between-gestures.js';
import type { Page } from '../context.js';
import { saveFileAction } from '../world-file.js';

const UPDATE_CHECK_MS = 30 * 60_000;
const PLAIN_HTTP_TOLD = 'told-plain-http';

/** Installs the app for offline use, and offers each new version. */
async function keepAppOffline(page: Page): Promise<void> {
  const { serviceWorker } = navigator;
  let isControlled = serviceWorker.controller !== null;
  // Every tab follows, since the old version's files are gone; but none in a stroke, or with unsaved work.
  const reloadWhenSafe = async () => {
    do {
      await gestureEnded(page);
      await page.storage.saved();
    } while (page.editor.isBusy || page.storage.state !== 'saved');
    location.reload();
  };
  serviceWorker.addEventListener('controllerchange', () => {
    if (isControlled) reloadWhenSafe().catch(page.report);
    isControlled = true;
  });

  // The development server has no service worker, and a private window may forbid one.
  const registration = await serviceWorker.register('service-worker.js').catch(() => undefined);
  if (!registration) return;
  const offer = async () => {
    if (!registration.waiting || !registration.active) return;
    await gestureEnded(page);
    const action = { label: 'Update', run: () => registration.waiting?.postMessage('take-over') };
    page.toast('A new version of Terrajam is ready.', { action, sticky: true });
  };
  const watchInstalling = () => registration.installing?.addEventListener('statechange', () => void offer());
  registration.addEventListener('updatefound', watchInstalling);
  watchInstalling();
  setInterval(() => void registration.update().catch(() => {}), UPDATE_CHECK_MS);
  await offer();
}

function offerInstalling(page: Page): void {
  let offer: (Event & { prompt(): Promise<unknown> }) | undefined;
  let withdraw = () => {};
  const run = () => {
    withdraw();
    return offer?.prompt();
  };
  addEventListener('beforeinstallprompt', (event) => {
    offer = event as typeof offer;
    withdraw();
    withdraw = page.commands.add({
      id: 'install',
      label: 'Install the app',
      icon: MonitorDown,
      menu: 'help',
      run,
    });
  });
}

/** Puts the parts that load on demand into the browser's cache, so that an open tab outlives its server. */
async function fetchScriptsAhead(): Promise<void> {
  const paths = (await (await fetch('scripts.json')).json()) as string[];
  for (const path of paths) await (await fetch(path, { priority: 'low' })).arrayBuffer();
}

/** Browsers give a plain-http page no service worker. Says so once a world, and again when it starts to matter. */
async function explainPlainHttp(page: Page): Promise<void> {
  const options = { id: 'plain-http', action: saveFileAction(page) };
  let wasOffline = false;
  let dismiss = () => {};
  page.room.statusChanged.on(({ server }) => {
    if (server === 'online' && wasOffline) {
      wasOffline = false;
      dismiss();
    } else if (server === 'offline' && !wasOffline) {
      wasOffline = true;
      const text = 'The server is gone. Keep this tab open: on plain http the app cannot reopen offline.';
      dismiss = page.toast(text, { ...options, kind: 'warning', sticky: true });
    }
  });
  if (await catalogue.readLocal(page.doc.id, PLAIN_HTTP_TOLD)) return;
  page.toast('On plain http the app cannot reopen offline. A world file takes your work anywhere.', options);
  await catalogue.writeLocal(page.doc.id, PLAIN_HTTP_TOLD, true);
}

export function install(page: Page): void {
  offerInstalling(page);
  void page.shown.then(() => {
    if ('serviceWorker' in navigator) return keepAppOffline(page);
    fetchScriptsAhead().catch(() => {});
    if (!isSecureContext) return explainPlainHttp(page);
  });
}
