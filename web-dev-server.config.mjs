import { tsImport } from 'tsx/esm/api';
import { bundlePlugin } from './scripts/lib/bundle.mjs';

const { listen } = await tsImport('./src/signaling/server.ts', import.meta.url);

/** Stands in for `terrajam serve`: runs the real signaling server on a port of its own, and names it to the page. */
function hostPlugin() {
  let signaling;
  return {
    name: 'host',
    async serverStart({ config }) {
      signaling = await listen({ host: config.hostname, port: 0 });
    },
    serverStop: () => signaling?.close(),
    serve({ path, hostname }) {
      // A service worker that kept copies would hide every change.
      if (path === '/service-worker.js') return '// Caches nothing.';
      if (path !== '/host.json') return undefined;
      return JSON.stringify({ signaling: `ws://${hostname}:${signaling.port}/`, addresses: [] });
    },
    // The dev server reloads the page with an inline script, which the page's policy forbids.
    transform: ({ response, body }) =>
      response.is('html') ? body.replace("script-src 'self'", "$& 'unsafe-inline'") : undefined,
  };
}

export default {
  rootDir: 'public',
  hostname: 'localhost',
  watch: true,
  plugins: [bundlePlugin(), hostPlugin()],
};
