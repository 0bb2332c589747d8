import type { Page } from '../context.js';

export interface Feature {
  install(page: Page): void;
}

/** Everything on the page but the view. The features load side by side, and are installed in this order. */
export const FEATURES: readonly (() => Promise<Feature>)[] = [
  () => import('./frame.js'),
  () => import('./keyboard.js'),
  () => import('./pointer.js'),
  () => import('./toolbox.js'),
  () => import('./sculpt.js'),
  () => import('./land/index.js'),
  () => import('./objects/index.js'),
  () => import('./locks.js'),
  () => import('./zones/index.js'),
  () => import('./outliner.js'),
  () => import('./area/index.js'),
  () => import('./walk.js'),
  () => import('./measure.js'),
  () => import('./overlays.js'),
  () => import('./presentation.js'),
  () => import('./people.js'),
  () => import('./presence.js'),
  () => import('./replay.js'),
  () => import('./connection/index.js'),
  () => import('./review/index.js'),
  () => import('./drafts/index.js'),
  () => import('./talk/index.js'),
  () => import('./statistics.js'),
  () => import('./storage.js'),
  () => import('./share/index.js'),
  () => import('./home/index.js'),
  () => import('./files.js'),
  () => import('./offline.js'),
  () => import('./exchange/index.js'),
];
