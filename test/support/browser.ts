import puppeteer from 'puppeteer-core';
import { chromiumFlags, chromiumPath } from '../../scripts/lib/browser.mjs';

/** A headless Chromium with software WebGL. Give each peer a browser context of its own. */
export async function launchChromium({ args = [], ...options } = {}) {
  return puppeteer.launch({
    executablePath: await chromiumPath(),
    args: [...chromiumFlags, ...args],
    defaultViewport: { width: 800, height: 500 },
    ...options,
  });
}
