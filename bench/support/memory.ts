import { existsSync, readFileSync } from 'node:fs';

export const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

/** The proportional resident memory of the browser's page and GPU processes, where Linux tells it. */
export async function watchMemory(browser) {
  if (!existsSync('/proc/self/smaps_rollup')) return () => 'unknown';
  const { processInfo } = await (await browser.target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const sizeOf = ({ id }) => {
    try {
      return 1024 * Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      return 0; // The process has ended.
    }
  };
  const largest = (type) => Math.max(...processInfo.filter((process) => process.type === type).map(sizeOf));
  let peak = [0, 0];
  const look = () => {
    const now = [largest('renderer'), largest('GPU')];
    if (now[0] + now[1] > peak[0] + peak[1]) peak = now;
  };
  const timer = setInterval(look, 250).unref();
  browser.once('disconnected', () => clearInterval(timer));
  /** The peak since it was last called. */
  return () => {
    look();
    const [page, gpu] = peak.splice(0, 2, 0, 0);
    return `peak ${megabytes(page)} page + ${megabytes(gpu)} software GPU`;
  };
}
