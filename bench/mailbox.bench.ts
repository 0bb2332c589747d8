// What the mailbox holds after a long history was left a few strokes at a time, and what a returning peer downloads.
// Usage: [STROKES=10000] [STROKES_A_WRITE=10] npm run bench -- mailbox
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as Y from 'yjs';
import { WorldDoc } from '../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../src/doc/world-file.js';
import { newLink } from '../src/room/link.js';
import { enter, mailboxIs, visit } from '../test/support/mailbox.js';
import { NO_TICKS } from '../test/support/room.js';
import { scratchFolder } from '../test/support/scratch.js';
import { startServer } from '../test/support/server.js';
import { jamLog } from './jam-log.mjs';
import { report } from './support/measure.js';

const STROKES = Number(process.env.STROKES ?? 100_000);
const PEOPLE = 4;
const STROKES_A_WRITE = Number(process.env.STROKES_A_WRITE ?? 10);
const STROKES_A_VISIT = STROKES / 40;
const MISSED = 100;

const folder = scratchFolder();
const server = await startServer({ mailbox: { folder } });
const first = WorldDoc.create({ blocks: [8, 8] });
const link = newLink(first.id);
const docs = [first, ...Array.from({ length: PEOPLE - 1 }, () => new WorldDoc(first.id))];
const log = jamLog(STROKES, 1024, 1);
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(0)} kB`;

let absent: WorldDoc;
for (let done = 0, visits = 0; done < STROKES; visits++) {
  const doc = docs[visits % PEOPLE];
  doc.ydoc.clientID = new Y.Doc().clientID;
  const room = enter(undefined, doc, link, server.signalingUrl, { tickMs: NO_TICKS });
  await mailboxIs(room, 'current');
  for (const end = Math.min(STROKES, done + STROKES_A_VISIT); done < end; done += STROKES_A_WRITE) {
    if (done === STROKES - MISSED) absent = openWorldFile(encodeWorldFile(doc));
    doc.commit(log.slice(done, done + STROKES_A_WRITE).map((edit) => doc.parse(edit)));
    await room.mailbox.flush();
  }
  room.close();
}

const newcomer = new WorldDoc(first.id);
const joining = await visit(undefined, newcomer, link, server.signalingUrl);
const returning = await visit(undefined, absent, link, server.signalingUrl);
const idle = await visit(undefined, absent, link, server.signalingUrl);
if (![newcomer, absent].every(({ log }) => log.edits.length === STROKES + 1))
  throw new Error('Edits are missing.');
const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
const stored = files.filter((file) => file.isFile()).reduce((sum, { size }) => sum + size, 0);
const fileBytes = encodeWorldFile(newcomer).length;
report(`World file of ${STROKES} strokes`, kilobytes(fileBytes));
report(
  `Mailbox, in ${files.length - 1} files (target 2×)`,
  `${kilobytes(stored)}, ${(stored / fileBytes).toFixed(2)}×`,
);
report('A newcomer downloads', kilobytes(joining.bytesReceived));
report(`A peer that lacks ${MISSED} strokes downloads`, kilobytes(returning.bytesReceived));
report('A peer that lacks nothing downloads', kilobytes(idle.bytesReceived));
await server.close();
