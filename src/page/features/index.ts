import type { Page } from '../context.js';

export interface Feature {
  install(page: Page): unknown;
}

/** Everything on the page but the view. The features load side by side, and are installed in this order. */
export const FEATURES: readonly (() => Promise<Feature>)[] = [];
