import { tsImport } from 'tsx/esm/api';
import { bundlePlugin } from './scripts/lib/bundle.mjs';

const { listen } = await tsImport('./src/signaling/server.ts', import.meta.url);

/** Runs the real signaling server on a port of its own, and names it to the page. */
function signalingPlugin() {
  let signaling;
  return {
    name: 'signaling',
    async serverStart({ config }) {
      signaling = await listen({ host: config.hostname, port: 0 });
    },
    serverStop: () => signaling?.close(),
    serve({ path, hostname }) {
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
  plugins: [bundlePlugin(), signalingPlugin()],
};
