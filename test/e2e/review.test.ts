import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { channelsOf } from '../../src/terrain/paint/layers.js';
import { inSync, startApp } from '../support/app.js';
import { navigatedBy } from '../support/outcomes.js';
import { until } from '../support/until.js';
import { dab } from '../support/worlds.js';

const OPTIONS = {
  viewport: { width: 900, height: 600 },
  prepare: (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
};
const OVERHEAD = { x: 165, y: 0, z: 135, yaw: 0, pitch: 89, distance: 400 };
const PLACES = [
  [50, 60],
  [130, 60],
  [50, 160],
];
const SHARED = [130, 160];
const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

const lookFrom = (peer, viewpoint) =>
  peer.page.evaluate((viewpoint) => void (terrajam.page.view.camera.viewpoint = viewpoint), viewpoint);
const viewpointOf = (peer) => peer.page.evaluate(() => terrajam.page.view.camera.viewpoint);
const authorOf = (peer) => peer.page.evaluate(() => terrajam.page.doc.author);
const drawsHeight = (peer, [x, z], metres) =>
  until(
    `the view has ${metres} m at ${x}, ${z}`,
    async () => (await peer.page.evaluate((x, z) => terrajam.page.view.heightAt(x, z), x, z)) === metres,
  );
const seesPeers = (peer, count) =>
  until(`${count} peers are here`, async () => (await peer.info()).peers.length === count);

describe('three authors, one of them offline for a while', () => {
  let app, peers, ada, bob, cy, authors;
  before(async () => {
    app = await startApp();
    ada = await app.open('/?new=2x2', OPTIONS);
    bob = await app.open(ada.link(), OPTIONS);
    cy = await app.open(ada.link(), OPTIONS);
    peers = [ada, bob, cy];
    for (const [index, name] of ['Ada', 'Bob', 'Cy'].entries())
      await peers[index].page.evaluate((name) => terrajam.page.doc.setProfile({ name }), name);
    await until(
      'Cy knows everyone',
      async () => (await cy.info()).authors.filter(({ name }) => name.length < 4).length === 3,
    );
  });
  after(() => app.close());

  it('tells the one who comes back what happened', async () => {
    await cy.page.evaluate(() => terrajam.page.room.close());
    await cy.apply([dab('raise', PLACES[2], 22, 4), dab('lower', SHARED, 22, 3)]);
    await ada.apply([dab('raise', PLACES[0], 22, 4), dab('raise', SHARED, 22, 5)]);
    await ada.apply({ tool: 'comment', at: [20, 240], text: 'A beach?' });
    await bob.apply(dab('raise', PLACES[1], 22, 4));
    await inSync(ada, bob);
    await cy.remembered();
    await cy.reload();
    ({ authors } = await inSync(...peers));
    assert.equal(await cy.heightAt(...SHARED), 2);
    await cy.page.waitForSelector('[aria-label=Review] .badge[data-text="3"]');
    await cy.page.waitForSelector('[aria-label=Chat] .badge[data-text="1"]');
    await cy.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await cy.sees('2 people, 3 edits');
    await cy.page.evaluate(() => document.querySelector('.toast .button').click());
    await cy.sees('3 changes');
    await cy.click('Close');
  });

  it("shows each place in its author's colour, and who changed it under the pointer", async () => {
    await lookFrom(ada, OVERHEAD);
    await ada.click('Review');
    await ada.sees('2 changes');
    await (await ada.page.$('.review-range select')).select('The beginning');
    await ada.sees('5 changes');
    await until('the tint is there', async () => !(await ada.page.$('.side-panel .progress')));
    await ada.settled();
    const distance = (pixel, { color }) =>
      Math.hypot(...channelsOf(color).map((value, index) => value - pixel[index]));
    for (const [index, name] of ['Ada', 'Bob', 'Cy'].entries()) {
      const pixel = await ada.pixelAt(...PLACES[index]);
      const [nearest] = authors.toSorted((a, b) => distance(pixel, a) - distance(pixel, b));
      assert.deepEqual(
        [nearest.name, distance(pixel, nearest) < 60],
        [name, true],
        `${pixel} at ${name}'s place`,
      );
    }
    const bare = await ada.pixelAt(200, 60);
    assert.ok(authors.every((author) => distance(bare, author) > 60));

    const { x, y } = await ada.screenOf(...SHARED);
    await ada.page.mouse.move(x, y);
    await ada.sees(/Ada\s+.*\s+\+5\.00 m\s+Cy\s+.*\s+−3\.00 m/);
  });

  it('hides an author for one person only', async () => {
    await ada.click('Hide Bob');
    await drawsHeight(ada, PLACES[1], 0);
    assert.deepEqual([await ada.heightAt(...PLACES[1]), await bob.heightAt(...PLACES[1])], [4, 4]);
    await ada.click('Show all');
    await drawsHeight(ada, PLACES[1], 4);
  });

  it('lists the overlap, and keeping one side reaches all three', async () => {
    await ada.click('1 overlap');
    await (await ada.page.waitForSelector('[aria-label=Overlaps] .review-row')).click();
    await ada.click('Cy’s');
    await drawsHeight(ada, SHARED, -3);
    await ada.click('Keep Cy’s');
    await ada.sees('No overlaps');
    await ada.press('Control', 'z');
    await ada.sees('Undid the revert: 1 edit restored.');
    await ada.press('Control', 'y');
    await inSync(...peers);
    assert.deepEqual(await Promise.all(peers.map((peer) => peer.heightAt(...SHARED))), [-3, -3, -3]);
  });

  it('names a version, shows it, and goes back to it for everyone', async () => {
    await ada.click('History');
    await ada.fill('Name the world as it is now', 'Playtest');
    await ada.control('Playtest');
    await bob.apply(dab('raise', SHARED, 22, 10));
    await drawsHeight(ada, SHARED, 7);
    await ada.click('Playtest');
    await drawsHeight(ada, SHARED, -3);
    await ada.press('Control', 'z');
    await ada.sees('which you are not looking at');
    await ada.click('Go back to it');
    await ada.click('Go back');
    await until('Bob is back too', async () => (await bob.heightAt(...SHARED)) === -3);
    await ada.click('Close');
  });

  it('carries chat, comments and pings as text, and notes who leaves', async () => {
    await ada.click('Chat');
    await bob.click('Chat');
    await bob.sees(/Comments · 1 new[^]*A beach\?/);
    await bob.click('Messages');
    await bob.fill('Message', MARKUP);
    await ada.sees(MARKUP);
    assert.equal(await ada.page.$('.side-panel :is(img, b)'), null);
    await cy.close();
    await ada.sees('Cy left');

    for (const peer of [ada, bob]) await lookFrom(peer, OVERHEAD);
    await bob.click('Close');
    await bob.command('Comment');
    await bob.drag([[185, 100]]);
    await (await bob.control('Your comment')).focus();
    await bob.page.keyboard.sendCharacter('Bridge here?');
    await bob.drag([[165, 100]]);
    await bob.click('Post');
    await ada.click('Close');
    await ada.click('Comment by Bob');
    await ada.fill('Reply', 'Yes.');
    await bob.sees(/Bridge here\?[^]*Yes\./);
    await ada.click('Resolve');
    await bob.sees('Resolved by Ada');

    // A ping lasts a few seconds, which a slow machine could miss between two looks.
    await ada.page.evaluate(() =>
      new MutationObserver(
        () => (window.pinged ||= document.querySelector('.talk-ping')?.textContent.trim()),
      ).observe(document.body, { childList: true, subtree: true }),
    );
    await bob.click('Ping this spot');
    await until(
      'Ada sees the ping',
      async () => (await ada.page.evaluate(() => window.pinged)) === 'Bob pinged',
    );
  });

  it("points to a peer off the screen, and follows their camera until one's own input", async () => {
    const far = { x: 2000, y: 0, z: 100, yaw: 30, pitch: 50, distance: 90 };
    const isAt = async (x) => Math.abs((await viewpointOf(ada)).x - x) < 0.01;
    await bob.page.evaluate(() => terrajam.page.editor.point(undefined));
    await lookFrom(bob, far);
    await ada.click('Go to Bob');
    await until('Ada is where Bob is', () => isAt(2000));

    await ada.click('People');
    await ada.click('Follow Bob');
    await lookFrom(bob, { ...far, x: 100 });
    await until('Ada has followed', () => isAt(100));
    await ada.page.mouse.move(420, 330);
    await ada.page.mouse.wheel({ deltaY: 200 });
    await until('she no longer follows', async () => !(await ada.text()).includes('Following Bob'));

    await ada.command('Minimap');
    await (await ada.page.waitForSelector('.minimap')).click();
    await until(
      'the map has taken her to the middle',
      async () => Math.abs((await viewpointOf(ada)).x - 128) < 3,
    );
    assert.deepEqual([...ada.errors, ...bob.errors], []);
  });

  it('opens a link at its viewpoint with the tools put away, where Bob can be Bob again', async () => {
    const bobsId = await authorOf(bob);
    await bob.close();
    await seesPeers(ada, 0);
    const phone = await app.open(`${ada.link()}&view=10,0,20,45,60,150&mode=viewer`, OPTIONS);
    assert.deepEqual(await viewpointOf(phone), { x: 10, y: 0, z: 20, yaw: 45, pitch: 60, distance: 150 });
    await phone.sees('Viewing');
    assert.equal(await phone.page.$('[aria-label=Raise]'), null);
    await phone.click('Start editing');
    await phone.control('Raise');

    await phone.click('People');
    await phone.click('I am Bob');
    await navigatedBy(phone, () => phone.click('Continue'));
    assert.equal(await authorOf(phone), bobsId);
    await phone.page.evaluate(() => terrajam.undo());
    await until("Bob's hill is undone", async () => (await ada.heightAt(...PLACES[1])) === 0);
  });
});
