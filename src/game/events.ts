/** Learns of changes: from the stream of events where the feed is live, otherwise by asking again and again. */

const RETRY_MS = 1000;
/** The server sends something every 15 s, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
  });
}

/** Reads server-sent events with `fetch`, since Node 20 has no EventSource. */
async function readEvents(
  body: ReadableStream<Uint8Array>,
  onEvent: (version: string) => void,
): Promise<void> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let unread = ''; ;) {
    const watchdog = setTimeout(() => void reader.cancel(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const lines = (unread + decoder.decode(value, { stream: true })).split('\n');
    unread = lines.pop()!;
    for (const line of lines)
      if (line.startsWith('data:')) onEvent((JSON.parse(line.slice(5)) as { version: string }).version);
  }
}

/** Calls `onNews` with the new version, or with none if there may be one, until `signal` ends it. */
export async function watch(
  open: () => Promise<Response>,
  pollMs: number,
  signal: AbortSignal,
  onNews: (version?: string) => void,
): Promise<void> {
  while (!signal.aborted) {
    try {
      const response = await open();
      if (response.body && response.headers.get('content-type')?.includes('event-stream')) {
        await readEvents(response.body, onNews);
      } else {
        await response.body?.cancel();
        if (response.status < 500) break;
      }
    } catch {
      // The feed is away, or is a static host that hides its 404 from other origins. Asking covers both.
      onNews();
    }
    await pause(RETRY_MS, signal);
  }
  while (!signal.aborted && pollMs > 0) {
    await pause(pollMs, signal);
    onNews();
  }
}
