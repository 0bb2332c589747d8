import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import { InputError } from '../../base/input-error.js';
import { checkedName } from '../../doc/authoring.js';
import { WorldDoc } from '../../doc/world-doc.js';
import {
  type AnyLink,
  isWatchLink,
  parseAnyLink,
  parseSignalingAddress,
  signalingUrl,
} from '../../room/link.js';
import { Room } from '../../room/room.js';
import { Feeder } from '../../room/watch/feeder.js';
import { type AnyRoom, WatchRoom } from '../../room/watch/watch-room.js';
import type { HostInfo } from '../../signaling/protocol.js';
import { checkExportFolder } from '../exporting.js';
import { KeptFile } from '../keep/kept-file.js';
import { addLiveOptions, checkLiveOptions, type LiveOptions, startLive } from '../keep/live.js';
import { nodeNetwork } from '../keep/node-network.js';
import { log, logRoom, warn } from '../keep/room-log.js';
import { withExample } from '../terminal.js';
import { somePath } from '../values.js';

interface Options extends LiveOptions {
  save?: string;
  force?: boolean;
  name: string;
  signaling?: string;
  relay?: boolean;
}

const COLOR = '#9aa3b2';
const HOST_PATIENCE_MS = 3000;
const MAILBOX_PATIENCE_MS = 5000;

/** As the page does: the link's own server, else the one that its host names. */
async function findSignaling(address: string, link: AnyLink): Promise<string> {
  if (link.signaling) return link.signaling;
  const pageUrl = /https?:\/\/[^#\s]+/i.exec(address)?.[0];
  if (!pageUrl || !URL.canParse(pageUrl)) {
    throw new InputError(
      'The link does not start with an address. Give the whole link, or add --signaling URL.',
    );
  }
  const host = await fetch(new URL('host.json', pageUrl), { signal: AbortSignal.timeout(HOST_PATIENCE_MS) })
    .then((response) => response.json() as Promise<Partial<HostInfo> | null>)
    .catch(() => undefined);
  if (host?.signaling === null) {
    throw new InputError(`${pageUrl} has no signaling server, and the link names none. Add --signaling URL.`);
  }
  return host?.signaling
    ? parseSignalingAddress(new URL(host.signaling, pageUrl).href)
    : signalingUrl(link, pageUrl);
}

function readLink(address: string): AnyLink {
  if (/#world=\w+$/.test(address)) {
    throw new InputError('The link ends before its "&key=". Put it in quotes: a shell cuts it at the "&".');
  }
  return parseAnyLink(address);
}

/**
 * Settles at Ctrl-C, or when the system asks. A second Ctrl-C ends the program at once. The listener stays, because
 * the file lock's library ends the program when it finds that it is the only one listening.
 */
function interrupted(): Promise<void> {
  let isStopping = false;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        if (isStopping && signal === 'SIGINT') process.exit(130);
        isStopping = true;
        resolve();
      });
    }
  });
}

async function join(doc: WorldDoc, link: AnyLink, signaling: string, options: Options): Promise<AnyRoom> {
  if (isWatchLink(link)) {
    log('This link can only watch. Chat, private markers and drafts are left out.');
    return new WatchRoom(doc, link, { ...(await nodeNetwork({ relayOnly: true })), signaling });
  }
  const network = await nodeNetwork({ relayOnly: options.relay });
  if (!network.webrtc && !options.relay) warn('node-datachannel is not installed, so every link is relayed.');
  const room = new Room(doc, link, { ...network, signaling });
  room.setPresence({ profile: { author: doc.author, name: options.name, color: COLOR, keeper: true } });
  new Feeder(room, doc, { ...network, isKeeper: true });
  return room;
}

async function keep(address: string, options: Options): Promise<void> {
  checkLiveOptions(options);
  if ([options.save, options.export, options.publish].every((option) => option === undefined)) {
    throw new InputError('Pass --save WORLD, --export FOLDER or --publish PORT, or several of them.');
  }
  if (options.export !== undefined) await checkExportFolder(options.export, options.for);
  const link = readLink(address);
  const signaling = options.signaling
    ? parseSignalingAddress(options.signaling)
    : await findSignaling(address, link);
  const doc = new WorldDoc(link.worldId);
  const stopped = interrupted();
  // What runs beside the room, in the order in which it is stopped.
  const services: { stop(): unknown }[] = [];
  if (options.save) services.push(await KeptFile.open(options.save, doc, options.force ?? false));
  const live = await startLive(doc, options);
  services.push(live);
  const room = await join(doc, link, signaling, options);
  logRoom(room, doc);
  live.watch(room);
  log(options.save ? `Keeping the world in ${options.save}. Ctrl-C saves and stops.` : 'Ctrl-C stops.');

  await stopped;
  await Promise.race([room.mailbox.flush(), setTimeout(MAILBOX_PATIENCE_MS)]);
  room.close();
  for (const service of services) await service.stop();
  log('Stopped.');
  // node-datachannel's threads can outlive their connections.
  process.exit(0);
}

export default function define(command: Command): void {
  command
    .description(
      'join a room as a peer without a window, so that people who are never online together still merge',
    )
    .argument('<link>', 'the edit link or the watch link, in quotes')
    .option('--save <world>', 'the world file to resume from and to save to', somePath)
    .option('--force', 'replace the file of a different world')
    .option('--name <name>', 'what the others see', checkedName, 'Keeper')
    .option('--signaling <url>', "use this signaling server instead of the link's")
    .option('--relay', 'send everything through the signaling server, without WebRTC')
    .addHelpText('after', withExample('keep "LINK" --save level.terrajam'))
    .action(keep);
  addLiveOptions(command);
}
