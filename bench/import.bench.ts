/** A 16-bit PNG's import beside fast-png's decoding of it: from the command line, each in a fresh process, and in the page. */
import { spawnSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { startApp } from '../test/support/app.js';
import { navigatedBy } from '../test/support/outcomes.js';
import { scratchFolder } from '../test/support/scratch.js';
import { until } from '../test/support/until.js';
import { median, report, timed } from './support/measure.js';
import { mountains } from './support/mountains.js';

const folder = scratchFolder();
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.log('USAGE', JSON.stringify(process.resourceUsage())))`;

/** The whole process, from its start to its end. */
async function measure(...args) {
  let output;
  const wallMs = await timed(
    () => (output = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], { encoding: 'utf8' })),
  );
  if (output.status !== 0) throw new Error(output.stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(/USAGE (.*)/.exec(output.stdout)[1]);
  return { wallMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1024 };
}

function writePng(side) {
  const data = Uint16Array.from(mountains(side), (height) => 65_535 * height);
  const path = join(folder, `${side}.png`);
  writeFileSync(path, encode({ width: side, height: side, depth: 16, channels: 1, data }));
  return path;
}

async function onCommandLine(side, png) {
  const world = join(folder, 'world.terrajam');
  const runs = [];
  for (let run = 0; run < 3; run++) {
    rmSync(world, { force: true });
    const decoding = await measure(
      '-e',
      `import('fast-png').then(({ decode }) => decode(fs.readFileSync(${JSON.stringify(png)})))`,
    );
    runs.push({
      decoding,
      importing: await measure('bin/terrajam.js', 'import', png, '-o', world, '--height-range', '0:800'),
    });
  }
  const of = (what, figure) => median(runs.map((run) => run[what][figure]));
  for (const [figure, name] of [
    ['wallMs', 'wall time'],
    ['cpuMs', 'processor time'],
  ]) {
    const [importing, decoding] = [of('importing', figure), of('decoding', figure)];
    report(
      `${side}²: import / decode, ${name}`,
      `${importing.toFixed(0)} / ${decoding.toFixed(0)} ms = ${(importing / decoding).toFixed(2)}`,
    );
  }
  report(`${side}²: peak memory`, `${of('importing', 'megabytes').toFixed(0)} MB`);
  report(
    `${side}²: world file / PNG`,
    `${(statSync(world).size / 1e6).toFixed(1)} / ${(statSync(png).size / 1e6).toFixed(1)} MB`,
  );
}

async function inThePage(png) {
  const app = await startApp();
  try {
    const peer = await app.open('/?new=1x1', { viewport: { width: 720, height: 560 } });
    await peer.settled();
    const tasks = [];
    await peer.page.exposeFunction('tellTask', (ms) => tasks.push(ms));
    await peer.page.evaluate(() =>
      new PerformanceObserver((list) =>
        list.getEntries().forEach(({ duration }) => tellTask(duration)),
      ).observe({ type: 'longtask' }),
    );
    const choose = async () => {
      const [chooser] = await Promise.all([
        peer.page.waitForFileChooser(),
        peer.command('Import heightmap…'),
      ]);
      await chooser.accept([png]);
    };
    const isWorking = () => peer.page.workers().some((worker) => worker.url().includes('formats'));
    await choose();
    await peer.page.waitForSelector('dialog [role=progressbar][aria-valuenow]');
    const cancelMs = await timed(() =>
      peer.click('Cancel').then(() => until('the Worker has ended', () => !isWorking())),
    );
    report('page: from Cancel until the Worker has ended', `${cancelMs.toFixed(0)} ms`);
    await choose();
    report(
      'page: until the preview shows',
      `${(await timed(() => peer.sees('samples (16-bit PNG)'))).toFixed(0)} ms`,
    );
    let leftAt;
    peer.page.once('framenavigated', () => (leftAt = performance.now()));
    const start = performance.now();
    await navigatedBy(peer, () => peer.click('Import'));
    report(
      'page: from Import until the world is stored / is open',
      `${(leftAt - start).toFixed(0)} / ${(performance.now() - start).toFixed(0)} ms`,
    );
    report('page: tasks over 50 ms on the main thread', tasks.map(Math.round).join(', ') || 'none');
  } finally {
    await app.close();
  }
}

const pngs = [1025, 2049, 4097].map((side) => [side, writePng(side)]);
for (const [side, png] of pngs) await onCommandLine(side, png);
await inThePage(pngs.at(-1)[1]);
