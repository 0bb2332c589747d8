import type { Address, HostInfo } from '../signaling/protocol.js';

/** What the page knows about where it is served from. */
export interface Host {
  /** The address of the app's folder. */
  readonly appUrl: string;
  /** The signaling server for links that name none. A bare static host has none. */
  readonly signaling: string | undefined;
  /** Where others find the app, widest reach first. Empty on a static host. */
  readonly addresses: readonly Address[];
}

const PATIENCE_MS = 2500;

/** What `terrajam serve` would say, for a first visit that gets no answer. */
const LIKELIEST: HostInfo = { version: 1, signaling: 'signal', addresses: [] };

function parseHost(json: string, appUrl: string): Host {
  const { signaling, addresses } = JSON.parse(json) as Partial<HostInfo>;
  return {
    appUrl,
    signaling: signaling ? new URL(signaling, appUrl).href.replace(/^http/, 'ws') : undefined,
    addresses: addresses ?? [],
  };
}

/** Asks the host for its `host.json`, and falls back on its last answer. Never rejects. */
export async function loadHost(): Promise<Host> {
  const appUrl = new URL('./', location.href).href;
  const key = `terrajam-1-host ${appUrl}`;
  let host = parseHost(JSON.stringify(LIKELIEST), appUrl);
  try {
    host = parseHost(localStorage.getItem(key) ?? '', appUrl);
  } catch {
    // This is a first visit, or the browser stores nothing.
  }
  try {
    const response = await fetch(new URL('host.json', appUrl), { signal: AbortSignal.timeout(PATIENCE_MS) });
    const json = await response.text();
    host = parseHost(json, appUrl);
    localStorage.setItem(key, json);
  } catch {
    // Offline: the last answer stands.
  }
  return host;
}
