// What it costs that a world was opened for each of its edits, against the same edits from one opening.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as Y from 'yjs';
import { Clock } from '../src/doc/log/clock.js';
import { authorIdOfName, randomReplicaId } from '../src/doc/log/ids.js';
import { Replica } from '../src/doc/log/replica.js';
import { WorldDoc } from '../src/doc/world-doc.js';
import { encodeWorldFile } from '../src/doc/world-file.js';
import { jamLog } from './jam-log.mjs';
import { median, report, runCommand } from './support/measure.js';

const folder = mkdtempSync(join(tmpdir(), 'terrajam-bench-'));

/** Each opening has its own replica and Yjs client. `listsAll` writes as the first release did. */
function worldOf(edits, { reopens = true, authors = 1, listsAll = false }) {
  const doc = WorldDoc.create({ blocks: [8, 8] });
  const clock = new Clock(Date.now);
  clock.witness(doc.log.edits[0]);
  let replica;
  jamLog(edits, 1024, 1).forEach((edit, index) => {
    if (reopens || !replica) {
      replica = new Replica(randomReplicaId(), doc.log, clock);
      doc.ydoc.clientID = new Y.Doc().clientID;
    }
    const { kind, values } = doc.parse(edit);
    const content = { kind: { ...kind, recordsSeen: listsAll }, values };
    const piece = { content, strokeNumber: replica.nextStrokeNumber(), piece: 0 };
    doc.recover([replica.createEdits([piece], authorIdOfName(`Author ${index % authors}`))[0].bytes]);
  });
  return doc;
}

async function measure(doc) {
  const path = join(folder, 'world.terrajam');
  writeFileSync(path, encodeWorldFile(doc));
  const runs = [];
  for (let round = 0; round < 5; round++) runs.push(await runCommand('info', path));
  const [ms, megabytes] = ['processorMs', 'peakMegabytes'].map((key) => median(runs.map((run) => run[key])));
  return { ms, megabytes, kilobytes: Y.encodeStateAsUpdate(doc.ydoc).length / 1000 };
}

const WRITERS = {
  'one author': {},
  'four authors': { authors: 4 },
  'written by the first release': { listsAll: true },
};
for (const edits of [200, 2000]) {
  const one = await measure(worldOf(edits, { reopens: false }));
  report(
    `${edits} edits, one opening: info; sent and stored`,
    `${one.ms.toFixed(0)} ms, ${one.megabytes.toFixed(0)} MB; ${one.kilobytes.toFixed(0)} kB`,
  );
  for (const [name, options] of Object.entries(WRITERS)) {
    const { ms, megabytes, kilobytes } = await measure(worldOf(edits, options));
    report(
      `${edits} openings, ${name}`,
      `${(ms / one.ms).toFixed(2)}× the time, ${(megabytes / one.megabytes).toFixed(2)}× the memory; ${kilobytes.toFixed(0)} kB`,
    );
  }
}
rmSync(folder, { recursive: true });
