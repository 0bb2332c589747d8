import { existsSync, statfsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from './project.mjs';

/** Software WebGL, WebRTC on loopback, and no traffic of the browser's own. */
export const chromiumFlags = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Each window would load these pages of the browser's own, for a second of processor time.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI',
  '--allow-loopback-in-peer-connection',
  '--use-fake-ui-for-media-stream',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const { bavail = 0, bsize = 0 } = existsSync('/dev/shm') ? statfsSync('/dev/shm') : {};
/** Puppeteer has Chromium keep its shared memory on the disk, which is slow, since containers have too little of it. */
export const ignoreDefaultArgs = bavail * bsize > 2 ** 31 ? ['--disable-dev-shm-usage'] : [];

/** The first of the named programs that is on the PATH. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

function installedChromium() {
  const { PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  const onWindows = [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA]
    .filter(Boolean)
    .flatMap((folder) => [
      join(folder, 'Google/Chrome/Application/chrome.exe'),
      join(folder, 'Microsoft/Edge/Application/msedge.exe'),
    ]);
  const onMac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  return (
    findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ??
    [...onMac, ...onWindows].find((path) => existsSync(path))
  );
}

async function downloadChrome() {
  const { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } =
    await import('@puppeteer/browsers');
  const cacheDir = join(root, '.cache/browsers');
  const [earlier] = await getInstalledBrowsers({ cacheDir });
  if (earlier) return earlier.executablePath;
  console.error('No Chrome, Chromium or Edge found; downloading Chrome for Testing…');
  const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform(), 'stable');
  return (await install({ browser: Browser.CHROME, buildId, cacheDir })).executablePath;
}

/** CHROME_PATH, else an installed browser of the Chromium family, else a downloaded one. */
export async function chromiumPath() {
  try {
    return process.env.CHROME_PATH ?? installedChromium() ?? (await downloadChrome());
  } catch (cause) {
    throw new Error('No browser for the tests. Install Chrome or Chromium, or set CHROME_PATH.', { cause });
  }
}
