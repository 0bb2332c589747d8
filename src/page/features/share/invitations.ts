import { type AnyLink, formatLink } from '../../../room/link.js';
import { reachOf, type Address, type Reach } from '../../../signaling/protocol.js';
import type { Host } from '../../host.js';

const BREADTH: Record<Reach, number> = { device: 0, network: 1, internet: 2 };

/** The host's addresses in its own order, with the one that this page is known to work at among them. */
function appAddresses({ appUrl, addresses }: Host): Address[] {
  const own = { url: appUrl, reach: reachOf(appUrl) };
  const others = addresses.filter(({ url }) => url !== appUrl);
  if (own.reach === 'device') {
    const shareable = others.filter(({ reach }) => reach !== 'device');
    return shareable.length > 0 ? shareable : [addresses[0] ?? own];
  }
  const wider = others.filter(({ reach }) => BREADTH[reach] > BREADTH[own.reach]);
  return [
    ...wider,
    own,
    ...others.filter((address) => address.reach !== 'device' && !wider.includes(address)),
  ];
}

/**
 * The links that open this room, the best first, each with who can use it. A link leaves out the signaling
 * address only where the server that it names does the signaling too.
 */
export function invitationsTo(link: AnyLink, signaling: string | undefined, host: Host): Address[] {
  const isOwnServer = host.addresses.length > 0 && signaling === host.signaling;
  const named = isOwnServer ? undefined : signaling;
  const limit = isOwnServer ? 'internet' : named ? reachOf(named) : 'device';
  return appAddresses(host).map(({ url, reach }) => ({
    url: formatLink(url, { ...link, signaling: named, extras: undefined }),
    reach: BREADTH[limit] < BREADTH[reach] ? limit : reach,
  }));
}
