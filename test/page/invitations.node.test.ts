import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { invitationsTo } from '../../src/page/features/share/invitations.js';
import { newLink, parseLink } from '../../src/room/link.js';
import { reachOf } from '../../src/signaling/protocol.js';

const link = newLink('0123456789abcdef'.repeat(2));
const [LOCAL, LAN, VPN] = ['localhost', '192.168.1.5', '10.8.0.2'].map((host) => `http://${host}:4129/`);
const [TUNNEL, PAGES] = ['https://jam.example/', 'https://pages.example/jam/'];
const OWN = 'ws://own/signal';

/** Each invitation as [the app's address, its reach, the signaling address in it]. */
function offered(appUrl: string, served: string[], signaling: string | undefined) {
  const addresses = served.map((url) => ({ url, reach: reachOf(url) }));
  return invitationsTo(link, signaling, { appUrl, addresses, signaling: OWN }).map(({ url, reach }) => [
    url.split('#')[0],
    reach,
    ...[parseLink(url).signaling].filter(Boolean),
  ]);
}

describe('the links that Share offers', () => {
  it('never name localhost when there is a network address', () => {
    assert.deepEqual(offered(LOCAL, [LAN, VPN, LOCAL], OWN), [
      [LAN, 'network'],
      [VPN, 'network'],
    ]);
    assert.deepEqual(offered(LOCAL, [LOCAL], OWN), [[LOCAL, 'device']]);
  });

  it('put the public address first, then the one that is known to work', () => {
    assert.deepEqual(offered(VPN, [TUNNEL, LAN, VPN, LOCAL], OWN), [
      [TUNNEL, 'internet'],
      [VPN, 'network'],
      [LAN, 'network'],
    ]);
    assert.deepEqual(offered(TUNNEL, [LOCAL], OWN), [[TUNNEL, 'internet']]);
  });

  it('carry the signaling address on a static host, and reach no further than it does', () => {
    assert.deepEqual(offered(PAGES, [], OWN), [[PAGES, 'network', OWN]]);
    assert.deepEqual(offered(PAGES, [], 'wss://jam.example/'), [[PAGES, 'internet', 'wss://jam.example/']]);
    assert.deepEqual(offered(PAGES, [], undefined), [[PAGES, 'device']]);
    assert.deepEqual(offered(LOCAL, [LAN], 'ws://localhost:9/'), [[LAN, 'device', 'ws://localhost:9/']]);
  });
});
