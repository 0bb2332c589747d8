import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv, { type Options } from 'sirv';

type Handler = (request: IncomingMessage, response: ServerResponse, notFound: () => void) => void;

/** Serves the files of a folder and no others. */
export function serveFolder(folder: string, options?: Options): Handler {
  // `dev` looks at the disk on each request, so a rebuild under a running server is served whole.
  const files = sirv(folder, { dev: true, etag: true, ...options });
  return (request, response, notFound) => {
    // Our pages ask for no ranges, and sirv throws on a backward one.
    delete request.headers.range;
    files(request, response, notFound);
  };
}
