import puppeteer from 'puppeteer-core';
import { chromiumFlags, chromiumPath, ignoreDefaultArgs } from '../../scripts/lib/browser.mjs';

export const IS_TEST = process.env.NODE_TEST_CONTEXT !== undefined;

/**
 * Most of a test's time is software drawing, so tests draw a pixel for every two of the layout, and leave the page's
 * layers to the quicker of Chromium's two compositors. Benchmarks and screenshots get the browser as it comes.
 */
export const drawsCheaply = IS_TEST && !process.env.TERRAJAM_SHOTS;
export const PIXEL_RATIO = drawsCheaply ? 0.5 : 1;

/** For a test that reads a page's requests, or cuts it off the network. Following requests slows every opening. */
export const WITH_REQUESTS = { networkEnabled: true };

/** A headless Chromium with software WebGL. Give each peer a browser context of its own. */
export async function launchChromium({ args = [], ...options } = {}) {
  return puppeteer.launch({
    executablePath: await chromiumPath(),
    args: [...chromiumFlags, ...(drawsCheaply ? ['--disable-gpu-compositing'] : []), ...args],
    ignoreDefaultArgs,
    pipe: true,
    networkEnabled: !IS_TEST,
    issuesEnabled: false,
    defaultViewport: { width: 800, height: 500 },
    ...options,
  });
}
