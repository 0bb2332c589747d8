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

const PATIENCE_MS = 4000;

/** Asks the host for its `host.json`; offline, the service worker answers with the last one. Never rejects. */
export async function loadHost(): Promise<Host> {
  const appUrl = new URL('./', location.href).href;
  const socketUrl = (address: string) => new URL(address, appUrl).href.replace(/^http/, 'ws');
  try {
    const response = await fetch(new URL('host.json', appUrl), { signal: AbortSignal.timeout(PATIENCE_MS) });
    const { signaling, addresses = [] } = (await response.json()) as Partial<HostInfo>;
    return { appUrl, signaling: signaling ? socketUrl(signaling) : undefined, addresses };
  } catch {
    return { appUrl, signaling: socketUrl('signal'), addresses: [] };
  }
}
