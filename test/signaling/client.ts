import { once } from 'node:events';
import { WebSocket } from 'ws';
import { decodeAnswer, MAIL_KIND } from '../../src/signaling/mailbox/protocol.js';
import { decodeRelay } from '../../src/signaling/protocol.js';
import { until } from '../support/until.js';

/** A bare signaling client that keeps what it receives. */
export async function connect(url: string, options = {}) {
  const socket = new WebSocket(url, options);
  const messages = [];
  const frames = [];
  const mail = [];
  let pongs = 0;
  socket.on('message', (bytes: Buffer, isBinary) => {
    if (isBinary && bytes[0] === MAIL_KIND) return mail.push(decodeAnswer(bytes));
    if (isBinary) return frames.push(decodeRelay(bytes));
    const message = JSON.parse(bytes.toString());
    if (message.type === 'pong') pongs++;
    else messages.push(message);
  });
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  socket.on('error', () => {});

  const client = {
    socket,
    messages,
    frames,
    mail,
    closed,
    send: (message: object) => socket.send(JSON.stringify(message)),
    next: () => until('a message arrives', () => messages.shift()),
    /** The server has handled all that this client sent, and this client has all that the server sent before. */
    async roundTrip() {
      const before = pongs;
      client.send({ type: 'ping' });
      await until('the server answers a ping', () => pongs > before);
    },
    async subscribe(...topics: string[]) {
      client.send({ type: 'subscribe', topics });
      await client.roundTrip();
      return client;
    },
  };
  return client;
}
