import { run } from './project.mjs';

/**
 * Where Linux allows it, runs this script again in a network namespace that has only loopback, and exits with its
 * result: the browsers' WebRTC would otherwise offer the machine's other addresses too.
 */
export function enterOwnNetwork() {
  if (process.platform !== 'linux' || process.env.TERRAJAM_OWN_NETWORK) return;
  const unshare = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  if (!run('unshare', [...unshare, 'ip', 'link', 'set', 'lo', 'up'], { stdio: 'ignore' })) return;
  const again = [
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
    process.execPath,
    ...process.argv.slice(1),
  ];
  // No certificate is of use in there, and reading extra ones costs every Node process a tenth of a second.
  const env = { ...process.env, TERRAJAM_OWN_NETWORK: '1', NODE_EXTRA_CA_CERTS: undefined };
  process.exit(run('unshare', [...unshare, ...again], { env }) ? 0 : 1);
}
