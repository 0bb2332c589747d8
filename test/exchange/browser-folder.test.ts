import { expect } from 'chai';
import { WorldDoc } from '../../src/doc/world-doc.js';
import { encodeWorldFile, openWorldFile } from '../../src/doc/world-file.js';
import { BrowserFolder } from '../../src/exchange/live/browser-folder.js';
import { chooseWorldFile, LinkedWorldFile } from '../../src/exchange/live/linked-world-file.js';
import { textFile } from '../../src/formats/files.js';

async function emptyFolder() {
  const root = await navigator.storage.getDirectory();
  return new BrowserFolder(await root.getDirectoryHandle(crypto.randomUUID(), { create: true }));
}

const newDoc = () => WorldDoc.create({ blocks: [1, 1] });
const fileOf = (name, doc) => ({ name, bytes: encodeWorldFile(doc) });
const rename = (doc, name) => doc.commit([doc.parse({ tool: 'settings', name })]);

describe("a browser's folder", () => {
  it('replaces no file unless it can write them all', async () => {
    const folder = await emptyFolder();
    await folder.replace([textFile('deep/a', 'old'), textFile('terrain.json', 'old')]);
    await folder.makeFolder('b');
    const files = ['deep/a', 'b', 'terrain.json'].map((name) => textFile(name, 'new'));
    const error = await folder.replace(files).catch((error) => error);
    expect(error.message).to.match(/Cannot read b: a folder is in the place of a file/);
    for (const name of ['deep/a', 'terrain.json'])
      expect(new TextDecoder().decode(await folder.read(name))).to.equal('old');
    expect(await folder.list('deep')).to.deep.equal(['a']);
  });
});

describe('the world file in a linked folder', () => {
  it("is the one that holds the world, and never takes another world's name", async () => {
    const [folder, doc] = [await emptyFolder(), newDoc()];
    const choice = () => chooseWorldFile(folder, doc.id, 'isle');
    expect(await choice()).to.equal('isle.terrajam');
    await folder.replace([fileOf('isle.terrajam', newDoc())]);
    expect(await choice()).to.equal(`isle-${doc.id.slice(0, 8)}.terrajam`);
    await folder.replace([fileOf('level (copy).terrajam', doc), fileOf('level.terrajam', doc)]);
    expect(await choice()).to.equal('level.terrajam');
  });

  it('is not written while a command holds its lock, nor over what the command wrote', async () => {
    const [folder, doc, name] = [await emptyFolder(), newDoc(), 'isle.terrajam'];
    const merged = [];
    const file = new LinkedWorldFile(folder, name, doc, (part) => merged.push(part));
    const saved = async () => openWorldFile(await folder.read(name));
    await file.save();
    const theirs = await saved();

    rename(doc, 'Ours');
    await folder.makeFolder(`${name}.lock`);
    await file.save();
    expect((await saved()).log.edits).to.have.length(1);
    rename(theirs, 'Theirs');
    await folder.replace([fileOf(name, theirs)]);
    await folder.remove(`${name}.lock`);
    await file.save();
    expect([(await saved()).settings.name, file.isBehind]).to.deep.equal(['Theirs', true]);

    expect(await file.takeIn()).to.equal(true);
    await file.save();
    expect([(await saved()).log.edits.length, merged.length, file.isBehind]).to.deep.equal([3, 1, false]);
    expect(await folder.list('')).to.deep.equal([name]);
  });
});
