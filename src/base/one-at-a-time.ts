/** Wraps `work` so that a call made while it runs, as by a double click, joins that run and starts no other. */
export function oneAtATime<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => (running ??= work().finally(() => (running = undefined)));
}
