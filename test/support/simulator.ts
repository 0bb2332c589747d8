/** Peers that edit one world over a bad network with wrong clocks. A seed reproduces a run. */
import * as Y from 'yjs';
import { InputError } from '../../src/base/input-error.js';
import {
  acceptDraft,
  rejectDraft,
  reopenDraft,
  startDraft,
  turnIntoDraft,
} from '../../src/doc/review/drafting.js';
import { draftsOf } from '../../src/doc/review/drafts.js';
import { standingHolds, strokesOf } from '../../src/doc/review/range.js';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { LiveWorld, startLocalEngine } from '../../src/engine/live-world.js';
import { judge } from './judge.js';
import { drawnTools, randomArea, randomContent, randomRequest } from './random-edits.js';
import { Random } from './random.js';

const YEAR_MS = 365 * 24 * 3600 * 1000;
export const BASIC_TOOLS = ['raise', 'lower', 'flatten', 'smooth', 'smooth', 'add-block', 'remove-block'];

/** A lock refuses the few edits that no mask can keep out of it, and a brush area may lie off the land. */
function unlessLocked(write) {
  try {
    write();
  } catch (error) {
    if (!(error instanceof InputError && /\block\b|mask: /.test(error.message))) throw error;
  }
}

export class Simulator {
  inFlight = [];
  nowMs = 50 * YEAR_MS;

  /** `tools` are the names to draw edits from: by default all that have an example, and `road-details`. `drafts` adds drafts and decisions. */
  constructor(seed, { peers = 5, tools, budgetBytes, creation, drafts = false } = {}) {
    this.hasDrafts = drafts;
    this.random = new Random(seed);
    this.tools = tools ?? [...drawnTools.map(({ name }) => name), 'road-details'];
    const skews = [0, -40_000, 3 * YEAR_MS, 900, -10 * YEAR_MS];
    const surroundings = (index) => ({
      replica: this.random.hex(16),
      now: () => this.nowMs + skews[index % skews.length],
    });
    const first = WorldDoc.create(
      { blocks: [2, 2], preset: 'island', seed, ...creation },
      this.random.hex(16),
      surroundings(0),
    );
    this.peers = Array.from({ length: peers }, (_, index) => {
      const doc = index === 0 ? first : new WorldDoc(first.id, this.random.hex(16), surroundings(index));
      Y.applyUpdate(doc.ydoc, Y.encodeStateAsUpdate(first.ydoc));
      return { doc, world: new LiveWorld(doc, startLocalEngine(budgetBytes)), side: 0 };
    });
    for (const from of this.peers) {
      from.doc.assets.added.on((asset) => this.peers.forEach(({ doc }) => doc.assets.addChecked(asset)));
      from.doc.ydoc.on('update', (update, origin) => {
        if (origin === from.doc)
          for (const to of this.peers) if (to !== from) this.inFlight.push({ from, to, update });
      });
    }
  }

  /** One random edit, undo, redo, delivery or change of partition. */
  async step() {
    const { random } = this;
    const peer = random.pick(this.peers);
    this.nowMs += random.chance(0.3) ? 0 : random.integer(1, 5000);
    const roll = random.next();
    if (this.hasDrafts && random.chance(0.15)) this.draft(peer);
    else if (roll < 0.04 && this.tools.includes('move-area')) await this.carry(peer);
    else if (roll < 0.45) this.edit(peer);
    else if (roll < 0.55) peer.doc.undo();
    else if (roll < 0.6) peer.doc.redo();
    else if (roll < 0.63)
      for (const each of this.peers) each.side = random.chance(0.6) ? 0 : random.integer(1, 2);
    else this.deliverSome(random.integer(1, 14));
    if (random.chance(0.7)) await peer.world.settled();
  }

  async run(steps) {
    for (let step = 0; step < steps; step++) await this.step();
  }

  edit({ doc }) {
    const { random } = this;
    const content = () => randomContent(random, doc, random.pick(this.tools));
    if (random.chance(0.8)) return unlessLocked(() => doc.commit([content()]));
    const stroke = doc.beginStroke();
    doc.brushArea = this.tools.includes('lock') && random.chance(0.6) ? randomArea(random) : undefined;
    for (let pieces = random.integer(1, 3); pieces > 0; pieces--)
      unlessLocked(() => stroke.commit(content()));
    if (random.chance(0.25)) stroke.cancel();
  }

  /** Moves, copies or clears an area of the land as this peer has it, with the things that are on it. */
  async carry({ world }) {
    const request = randomRequest(this.random, this.random.pick(['move-area', 'copy-area', 'clear-area']));
    await world.commit([request]).catch((error) => {
      // Random areas cross themselves, leave the land and meet locks.
      if (!(error instanceof InputError)) throw error;
    });
  }

  /** Starts, joins or leaves a draft, turns work into one, or decides on one. */
  draft({ doc }) {
    const { random } = this;
    const { log } = doc;
    const draft = random.pick(draftsOf(log));
    const roll = random.next();
    const some = (list, share) => list.filter(() => random.chance(share));
    if (!draft || roll < 0.1) return doc.setDraft(startDraft(doc, random.hex(8), [], random.hex(16)));
    if (roll < 0.35) return doc.setDraft(undefined);
    if (roll < 0.42) {
      const taken = some(
        log.edits.filter((edit) => edit.role === 'work' && log.teamForce.has(edit)),
        0.1,
      );
      return taken.length > 0 && turnIntoDraft(doc, random.hex(8), strokesOf(taken), random.hex(16));
    }
    if (draft.state !== 'open') return reopenDraft(doc, draft);
    if (roll < 0.62) return doc.setDraft(draft.id);
    const holds = some(strokesOf(standingHolds(log, draft.id)), roll < 0.72 ? 0.5 : 1);
    return roll < 0.88 && holds.length > 0 ? acceptDraft(doc, draft, holds) : rejectDraft(doc, draft);
  }

  /** Out of order, sometimes twice, and never across a partition. */
  deliverSome(count) {
    for (let left = count; left > 0; left--) {
      const message = this.random.pick(this.inFlight.filter(({ from, to }) => from.side === to.side));
      if (!message) return;
      Y.applyUpdate(message.to.doc.ydoc, message.update);
      if (this.random.chance(0.9)) this.inFlight.splice(this.inFlight.indexOf(message), 1);
    }
  }

  /** Ends every partition and delivers everything. */
  heal() {
    for (const peer of this.peers) peer.side = 0;
    this.deliverSome(Infinity);
  }

  /** The land's fingerprint on each peer. */
  fingerprints() {
    return Promise.all(this.peers.map(async ({ world }) => (await world.terrain.digest()).fingerprint));
  }

  /** What the judge makes of the edits that one peer holds, with the draft that it has in view. */
  verdict({ doc } = this.peers[0]) {
    return judge(doc.log.edits, doc.assets, doc.log.draft).fingerprint;
  }
}
