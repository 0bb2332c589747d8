import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { reachOf, type Address } from './protocol.js';

type Interfaces = NodeJS.Dict<NetworkInterfaceInfo[]>;

/** Adapters of containers, virtual machines and VPNs: a teammate at the next desk is on none of them. */
const VIRTUAL_ADAPTER =
  /^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|utun|tun|tap|wg|zt|tailscale)|vmware|virtualbox|hyper-v|wsl/i;

const SELF_ASSIGNED = /^169\.254\./;

function lanHosts(interfaces: Interfaces): string[] {
  return Object.entries(interfaces)
    .flatMap(([name, infos = []]) =>
      infos
        .filter((info) => info.family === 'IPv4' && !info.internal)
        .map(({ address }) => ({
          address,
          rank: Number(VIRTUAL_ADAPTER.test(name)) + 2 * Number(SELF_ASSIGNED.test(address)),
        })),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ address }) => address);
}

/** The addresses of a server that listens on `host`: the likeliest to work for a teammate first. */
export function addressesOf(
  { scheme, host, port }: { scheme: string; host: string; port: number },
  interfaces: Interfaces = networkInterfaces(),
): Address[] {
  const isEverywhere = host === '0.0.0.0' || host === '::';
  const hosts = isEverywhere ? [...lanHosts(interfaces), 'localhost'] : [host];
  return hosts.map((name) => {
    const url = new URL(`${scheme}://${name.includes(':') ? `[${name}]` : name}:${port}/`).href;
    return { url, reach: reachOf(url) };
  });
}
