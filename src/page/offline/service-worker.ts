// Bundled by scripts/steps/80-service-worker.mjs, which supplies the list of files.
import { precacheAndRoute } from 'workbox-precaching';

declare const APP_FILES: { url: string; revision: string }[];
declare const self: EventTarget & { skipWaiting(): Promise<void>; clients: { claim(): Promise<void> } };

precacheAndRoute(APP_FILES, { ignoreURLParametersMatching: [/./] });

// A new version waits until a page asks for it, because the pages still load parts of the old one on demand.
self.addEventListener('message', (event) => {
  if ((event as MessageEvent).data === 'take-over') void self.skipWaiting();
});

// The first version also serves the page that installed it, so every part of that page loads offline.
self.addEventListener('activate', () => void self.clients.claim());
