import { chromeLauncher } from '@web/test-runner';
import { chromiumFlags, chromiumPath, ignoreDefaultArgs } from './scripts/lib/browser.mjs';
import { bundlePlugin } from './scripts/lib/bundle.mjs';

const launchOptions = { executablePath: await chromiumPath(), args: chromiumFlags, ignoreDefaultArgs };

export default {
  browsers: [chromeLauncher({ launchOptions })],
  plugins: [bundlePlugin()],
  hostname: '127.0.0.1',
  concurrency: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 120_000 } },
};
