import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { inSync, startApp } from '../support/app.js';
import { until } from '../support/until.js';

const OPTIONS = {
  viewport: { width: 1100, height: 700 },
  prepare: (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
};
const VIEW = { x: 70, y: 0, z: 64, yaw: 0, pitch: 55, distance: 170 };
const ROAD = [
  [40, 85],
  [64, 64],
  [95, 55],
];

const look = (peer) => peer.page.evaluate((view) => void (terrajam.page.view.camera.viewpoint = view), VIEW);
const drawnHeight = (peer, [x, z]) => peer.page.evaluate((x, z) => terrajam.page.view.heightAt(x, z), x, z);
const draws = (peer, place, metres) =>
  until(
    `the view has ${metres} m at ${place}`,
    async () => Math.abs((await drawnHeight(peer, place)) - metres) < 0.01,
  );
const shot = (peer, name) =>
  process.env.TERRAJAM_SHOTS && peer.shot(join(process.env.TERRAJAM_SHOTS, `drafts-${name}.png`));

describe('a draft in two browsers', () => {
  let app, ada, ben, teamHeight, draftHeight;
  before(async () => {
    app = await startApp();
    ada = await app.open('/?new=1x1', OPTIONS);
    ben = await app.open(ada.link(), OPTIONS);
    for (const [peer, name] of [
      [ada, 'Ada'],
      [ben, 'Ben'],
    ]) {
      await peer.page.evaluate((name) => terrajam.page.doc.setProfile({ name }), name);
      await look(peer);
    }
    await ada.apply([
      { tool: 'raise', inner: 2, outer: 14, power: 7, points: [[78, 58]] },
      { tool: 'marker', name: 'Arena', at: [85, 85] },
    ]);
    teamHeight = await ada.heightAt(78, 58);
  });
  afterEach(() => assert.deepEqual([...ada.errors, ...ben.errors], []));
  after(() => app.close());

  it("takes one person's road and fence while the other sculpts the team's land under it", async () => {
    const before = await inSync(ada, ben);
    await ada.click('Drafts');
    await ada.fill('The draft’s title', 'North road');
    await ada.sees('Drafting North road');
    await ada.click('Road');
    for (const place of ROAD) await ada.drag([place]);
    await (await ada.control('Model')).select('Fence');
    await ada.click('Finish');
    await ben.sees('Draft: North road');
    assert.equal((await inSync(ada, ben)).fingerprint, before.fingerprint);

    await ben.click('Raise');
    await ben.fill('Power, exact', '0.02');
    await ben.drag([
      [50, 40],
      [42, 46],
      [36, 52],
    ]);
    await inSync(ada, ben);
    assert.ok((await ada.heightAt(36, 52)) > 0);
    await shot(ada, 'drafting');
    await shot(ben, 'outside');

    await ada.reload();
    await ada.sees('Drafting North road');
    [teamHeight, draftHeight] = [await ben.heightAt(78, 58), await ada.heightAt(78, 58)];
    assert.ok(draftHeight < teamHeight - 1, 'the road cuts the hill only in the draft');
  });

  it('is previewed, commented on and accepted, and gives both the fingerprint of the preview', async () => {
    await ben.click('Drafts');
    await ben.click('North road');
    await ben.sees('added a road, added a fence along the road near Arena');
    await ben.sees('Changed beneath it since it was drawn: Ben raised the ground');
    await draws(ben, [78, 58], draftHeight);
    await ben.click('Without');
    await draws(ben, [78, 58], teamHeight);
    await ben.click('Wipe');
    await ben.fill('Comment on the draft', 'Good <b>line</b>');
    await ada.sees('Ben commented on the draft “North road”.');
    await ben.sees('Good <b>line</b>');
    await shot(ben, 'wipe');
    await ben.click('With');
    await draws(ben, [78, 58], draftHeight);
    await shot(ben, 'preview');

    const shownLand = () =>
      ben.page.evaluate(async () => (await terrajam.page.view.streamer.source.digest()).fingerprint);
    const previewedLand = await shownLand();
    const preview = await ada.page.evaluate(() => terrajam.page.world.info(terrajam.page.doc.log.draft));
    assert.notEqual(preview.fingerprint, (await ben.info()).fingerprint);
    await ben.click('Accept');
    await ada.sees('Ben accepted the draft “North road”. You now work on the team’s land.');
    assert.equal((await ada.text()).match(/accepted the draft/g).length, 1);
    const accepted = await inSync(ada, ben);
    assert.deepEqual([accepted.fingerprint, accepted.authors], [preview.fingerprint, preview.authors]);
    assert.equal(await shownLand(), previewedLand);
    await shot(ben, 'accepted');

    await ben.press('Control', 'z');
    await ben.sees('Undid the acceptance of the draft “North road”.');
    await until('the road has left the land', async () => (await ada.heightAt(78, 58)) === teamHeight);
  });

  it("is left without its floating area or its tool when a teammate rejects it, so neither reaches the team's land", async () => {
    await ada.click('Drafts');
    await ada.click('North road');
    // The warning moves the buttons when it comes.
    await ada.sees('Changed beneath it');
    await ada.click('Join');
    await ada.sees('Drafting North road');
    assert.doesNotMatch(await ada.text(), /You now work on the team’s land/);
    await look(ada);
    await ada.click('Select area');
    await ada.drag([
      [60, 45],
      [90, 70],
    ]);
    await ada.drag([
      [75, 58],
      [75, 90],
    ]);
    await ada.sees('Moving the area');
    const before = await ada.info();
    await ben.click('North road');
    await ben.click('Reject');
    await ada.sees('Ben rejected the draft “North road”. You now work on the team’s land.');
    const hands = () => [terrajam.page.editor.toolId, terrajam.page.area.mover.isFloating];
    assert.deepEqual(await ada.page.evaluate(hands), ['look', false]);
    assert.equal((await inSync(ada, ben)).fingerprint, before.fingerprint);
  });
});
