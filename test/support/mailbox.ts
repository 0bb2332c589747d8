/** People who visit a room one at a time, and a bare client of the mailbox. */
import { randomBytes } from 'node:crypto';
import { bytesToHex } from '@noble/hashes/utils.js';
import { WebSocket } from 'ws';
import { encode } from '../../src/base/codec.js';
import type { WorldDoc } from '../../src/doc/world-doc.js';
import { newLink } from '../../src/room/link.js';
import { Room } from '../../src/room/room.js';
import { EditorKeys } from '../../src/room/watch/keys.js';
import {
  decodeRequest,
  encodeRequest,
  MAIL_KIND,
  order,
  signedPartOf,
  WRITE_PURPOSE,
} from '../../src/signaling/mailbox/protocol.js';
import { connect } from '../signaling/client.js';
import { until } from './until.js';

export const mailboxIs = (room, state: string) =>
  until(`the mailbox is ${state}`, () => room.status.mailbox?.state === state);

/** A room that relays everything. `traffic` counts what goes to and comes from the server. */
export function enter(test, doc: WorldDoc, link, signaling: string, options = {}) {
  const traffic = { messagesSent: 0, writes: 0, bytesReceived: 0 };
  class Counting extends WebSocket {
    constructor(url) {
      super(url);
      this.on('message', (data) => (traffic.bytesReceived += data.byteLength));
    }
    send(data) {
      traffic.messagesSent++;
      if (data[0] === MAIL_KIND && decodeRequest(data).type === 'write') traffic.writes++;
      super.send(data);
    }
  }
  const room = new Room(doc, link, { signaling, WebSocket: Counting, webrtc: false, tickMs: 50, ...options });
  test?.after(() => room.close());
  return Object.assign(room, { serverTraffic: traffic });
}

/** Opens the world, collects, does the work, waits until the mailbox has it, and goes. Gives the room, closed. */
export async function visit(test, doc: WorldDoc, link, signaling: string, work = () => {}) {
  const room = enter(test, doc, link, signaling);
  await mailboxIs(room, 'current');
  work();
  await mailboxIs(room, 'current');
  const { status, serverTraffic } = room;
  room.close();
  return { status, ...serverTraffic };
}

/** An asset that passes for a PNG, and that cannot be deflated. */
export const noisePicture = (size: number) =>
  Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), randomBytes(size)]);

export const randomKeys = () => new EditorKeys(newLink(bytesToHex(randomBytes(16))));

export const parcelOf = (size: number) => ({
  name: bytesToHex(randomBytes(16)),
  label: randomBytes(8),
  body: new Uint8Array(size).fill(size % 251),
});

/** Speaks the mailbox's protocol for one box, with no checks of its own. */
export async function mailClient(url: string, box: string) {
  const client = await connect(url);
  client.send({ type: 'hello' });
  const { mailbox: terms } = await client.next();
  let lastId = 0;
  const send = (request) => {
    client.socket.send(encodeRequest(request));
    return until('the mailbox answers', () => {
      const index = client.mail.findIndex(({ id }) => id === request.id);
      return index >= 0 && client.mail.splice(index, 1)[0];
    });
  };
  const signed = (keys: EditorKeys, change) => {
    const [id, encoded] = [++lastId, encode(order, { after: 0, add: [], remove: [], ...change })];
    const signature = bytesToHex(keys.sign(WRITE_PURPOSE, signedPartOf(terms.challenge, id, encoded)));
    return { type: 'write', id, box, order: encoded, signature };
  };
  const list = () => send({ type: 'list', id: ++lastId, box, known: 0 });
  const outcomeOf = async (request) => send(request).then(({ type, reason }) => reason ?? type);
  return {
    ...client,
    terms,
    signed,
    list,
    outcomeOf,
    names: async () => (await list()).entries.map(({ name }) => name),
    get: (name: string) => send({ type: 'get', id: ++lastId, box, name }),
    /** Changes the box as it is now, and gives "written" or the reason for the refusal. */
    write: async (keys: EditorKeys, change) =>
      outcomeOf(signed(keys, { after: (await list()).revision, ...change })),
  };
}
