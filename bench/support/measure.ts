import { execFileSync } from 'node:child_process';

/** Milliseconds on the wall clock. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds of this process's own time on the processor, which other programs disturb less. */
export async function processorTime(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
export const median = (values) => quantile(values, 0.5);
export const percent = (share) => `${(100 * share).toPrecision(2)}%`;
export const report = (what, figure) => console.log(`${what.padEnd(64)} ${figure}`);

/** Runs Node in a process of its own, from start to exit. */
export async function runNode(...args) {
  let output;
  const ms = await timed(
    () => (output = execFileSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 1e8 })),
  );
  return { ms, output };
}

const USAGE =
  'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';

/** Runs a `terrajam` command, and also gives its processor time and peak memory. */
export const runCommand = (...args) => runCommandOf('bin/terrajam.js', ...args);

/** The same for the `bin` of any release. */
export async function runCommandOf(bin, ...args) {
  const { ms, output } = await runNode('--import', USAGE, bin, ...args);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output.trim().split('\n').at(-1));
  return { ms, processorMs: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: maxRSS / 1000 };
}
