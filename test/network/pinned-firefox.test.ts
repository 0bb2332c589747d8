import assert from 'node:assert/strict';
import { it } from 'node:test';
import { build } from 'esbuild';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/lib/browser.mjs';
import { needs } from '../support/server.js';
import pinned from '../terrain/tools/pinned.json';

it('the pinned logs give their fingerprints in Firefox', needs('firefox-esr'), async (test) => {
  const { outputFiles } = await build({
    entryPoints: ['test/terrain/tools/pinned-logs.ts'],
    bundle: true,
    write: false,
    globalName: 'logs',
  });
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findOnPath('firefox-esr'),
    timeout: 120_000,
  });
  test.after(() => browser.close());
  const page = await browser.newPage();
  assert.deepEqual(
    await page.evaluate(`(() => { ${outputFiles[0].text}; return logs.replayPinnedLogs(); })()`),
    pinned,
  );
});
