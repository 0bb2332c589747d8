import { expect } from 'chai';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { catalogue } from '../../src/storage/catalogue.js';
import { loadIdentity, saveIdentity } from '../../src/storage/identity.js';
import { WorldStore } from '../../src/storage/world-store.js';

describe('the catalogue', () => {
  afterEach(async () => {
    for (const { id } of await catalogue.list()) await catalogue.remove(id);
  });

  it('lists the last opened world first, and keeps changes made at the same time', async () => {
    await catalogue.update('a', { name: 'Old', openedAt: 1 });
    await Promise.all(
      [{ name: 'New', openedAt: 2 }, { secret: 's' }].map((fields) => catalogue.update('b', fields)),
    );
    expect(await catalogue.list()).to.deep.equal([
      { id: 'b', name: 'New', secret: 's', openedAt: 2 },
      { id: 'a', name: 'Old', openedAt: 1 },
    ]);
  });

  it('keeps every link that a world was opened with, once each', async () => {
    for (const secret of ['team', 'guest', 'team', 'third'])
      await catalogue.update('a', { secret, signaling: `ws://${secret}` });
    const { secret, otherLinks } = await catalogue.get('a');
    expect([secret, otherLinks]).to.deep.equal([
      'third',
      ['guest', 'team'].map((secret) => ({ secret, signaling: `ws://${secret}` })),
    ]);
  });

  it("removes a world with its edits and local values, and no other world's", async () => {
    const [gone, kept] = [1, 2].map(() => WorldDoc.create({ blocks: [1, 1] }));
    for (const doc of [gone, kept]) {
      await (await WorldStore.open(doc)).close();
      await catalogue.update(doc.id, { name: 'A world' });
      await catalogue.writeLocal(doc.id, 'last-looked', new Map([['replica', 3]]));
    }
    await catalogue.remove(gone.id);

    const remainsOf = async ({ id }: WorldDoc) => {
      const doc = new WorldDoc(id);
      await (await WorldStore.open(doc)).close();
      return [doc.creation, await catalogue.get(id), await catalogue.readLocal(id, 'last-looked')].filter(
        Boolean,
      );
    };
    expect(await remainsOf(gone)).to.have.length(0);
    expect(await remainsOf(kept)).to.have.length(3);
  });
});

describe('the identity', () => {
  it('keeps its author through changes of name and colour', () => {
    const { author } = loadIdentity();
    saveIdentity({ name: 'Heron' });
    saveIdentity({ color: '#e69f00' });
    expect(JSON.parse(localStorage.getItem('terrajam-1-identity'))).to.deep.equal({
      author,
      name: 'Heron',
      color: '#e69f00',
    });
  });

  it('uses what is sound of a damaged record', () => {
    localStorage.setItem('terrajam-1-identity', '{"author":"0123456789abcdef","name":7,"color":"red"}');
    expect(loadIdentity()).to.deep.equal({ author: '0123456789abcdef' });
    localStorage.setItem('terrajam-1-identity', 'null');
    expect(loadIdentity().author).to.match(/^[0-9a-f]{16}$/);
  });
});
