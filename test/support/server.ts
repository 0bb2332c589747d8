import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findOnPath } from '../../scripts/lib/browser.mjs';
import { root } from '../../scripts/lib/project.mjs';
import { listen, type ServerOptions } from '../../src/signaling/server.js';
import { scratchFolder } from './scratch.js';
import { until } from './until.js';

export const APP_FOLDER = join(root, 'dist/app');

const urlsOf = (url: string) => ({ url, signalingUrl: `${url.replace(/^http/, 'ws')}signal` });

/** The real server in this process, with the built app, on a free port of loopback. */
export async function startServer(options: Partial<ServerOptions> = {}) {
  const server = await listen({ host: '127.0.0.1', port: 0, appFolder: APP_FOLDER, ...options });
  return Object.assign(server, urlsOf(server.addresses().at(-1).url));
}

/** Starts a program, and gathers what it prints. `close` signals it and gives its exit code. */
export function startProgram(program: string, args: string[], options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let printed = '';
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
  child.on('error', (error) => (printed += error.message));
  const ended = new Promise((resolve) => child.on('close', resolve)).finally(() => (hasEnded = true));
  return {
    pid: child.pid,
    ended,
    output: () => printed,
    /** Waits until the output matches, and fails at once if the program ends first. */
    prints: (pattern: RegExp) =>
      until(`${program} prints ${pattern}`, () => {
        const match = pattern.exec(printed);
        if (!match && hasEnded) throw new Error(`${program} ended without printing ${pattern}:\n${printed}`);
        return match;
      }),
    close(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

/** `terrajam serve` in a process of its own, on a free port of loopback unless `args` say otherwise. */
export async function spawnServe(
  args = [],
  { prefix = [], bin = join(root, 'bin/terrajam.js'), ...options } = {},
) {
  const line = [...prefix, process.execPath, bin, 'serve', '--host', '127.0.0.1', '--port', '0', ...args];
  const child = startProgram(line[0], line.slice(1), options);
  const [, url] = await child.prints(/running\.\n.*?(http\S+)[^]*Ctrl-C/);
  return { ...child, ...urlsOf(url), port: Number(new URL(url).port) };
}

/** A port of loopback that was free a moment ago, for programs that cannot choose their own. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Options for a test that needs an installed program: it is skipped, with the reason, where that is missing. */
export const needs = (...programs: string[]) => {
  const missing = programs.filter((program) => !findOnPath(program));
  return { skip: missing.length > 0 && `needs ${missing.join(' and ')}` };
};

/** A Redis of the test's own, which ends with it. */
export async function startRedis(test, port: number) {
  const flags = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', scratchFolder()];
  const redis = startProgram('redis-server', flags);
  test.after(() => redis.close());
  await redis.prints(/Ready to accept connections/);
  return redis;
}

export const POSIX_ONLY = { skip: process.platform === 'win32' && 'needs signals and executable scripts' };
