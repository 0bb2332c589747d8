import type { Page } from './context.js';

/** Resolves at once unless a gesture is under way. A hidden page has none, since losing focus ends it. */
export async function gestureEnded({ editor }: Page): Promise<void> {
  const POLL_MS = 100;
  while (editor.isBusy) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** A chore may take this share of the time, at most. */
const DUTY = 1 / 40;
const CAMERA_REST_MS = 500;
/** In a room that is never quiet, a chore waits this many quiet spells at most. */
const PATIENCE = 10;

/**
 * Gives a function that asks for `chore`. It runs once the requests have stopped for `quietMs`, never during a
 * gesture or a move of the camera, and the less often the longer it takes.
 */
export function betweenGestures(page: Page, quietMs: number, chore: () => Promise<void>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let firstAskedMs: number | undefined;
  let restedAtMs = 0;
  let isRunning = false;
  let cameraMovedMs = -Infinity;
  page.view.camera.moved.on(() => (cameraMovedMs = performance.now()));

  const run = async () => {
    const isInUse = page.editor.isBusy || performance.now() - cameraMovedMs < CAMERA_REST_MS;
    if (isRunning || isInUse) return void (timer = setTimeout(() => void run(), quietMs));
    const startMs = performance.now();
    firstAskedMs = undefined;
    isRunning = true;
    await chore().catch(console.error);
    isRunning = false;
    restedAtMs = startMs + (performance.now() - startMs) / DUTY;
  };
  return () => {
    const nowMs = performance.now();
    firstAskedMs ??= nowMs;
    const dueMs = Math.max(restedAtMs, Math.min(nowMs + quietMs, firstAskedMs + PATIENCE * quietMs));
    clearTimeout(timer);
    timer = setTimeout(() => void run(), dueMs - nowMs);
  };
}
