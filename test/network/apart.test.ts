import assert from 'node:assert/strict';
import { it } from 'node:test';
import { inSync, startApp } from '../support/app.js';
import { SMALL_WINDOW, startGate } from '../support/network.js';

const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => [...order].map(Number));

/** These do not commute, so peers that applied them as they came would differ. */
const EDITS = [
  { tool: 'raise', inner: 4, outer: 20, power: 5, points: [[60, 60]] },
  { tool: 'flatten', inner: 4, outer: 20, power: 0.7, target: 2, points: [[64, 60]] },
  { tool: 'smooth', inner: 10, outer: 30, power: 1, points: [[60, 64]] },
];

it('three browsers that edit apart and reload while offline reach one land, in every order of return', async (test) => {
  const app = await startApp({}, SMALL_WINDOW);
  test.after(app.close);
  const gates = await Promise.all(EDITS.map(() => startGate(app.server.port)));
  test.after(() => gates.forEach((gate) => gate.close()));
  const creator = await app.open(`${gates[0].url}?new=1x1`, { installs: true });
  const { hash } = new URL(creator.link());
  const pages = [
    creator,
    ...(await Promise.all(gates.slice(1).map(({ url }) => app.open(url + hash, { installs: true })))),
  ];
  for (const { page } of pages) await page.evaluate(() => navigator.serviceWorker.ready);

  for (const [round, order] of ORDERS.entries()) {
    for (const gate of gates) gate.shut();
    // Direct links outlive the server, but not a reload of one of their ends.
    await Promise.all(pages.slice(1).map((page) => page.reload()));
    await Promise.all(pages.map((page, index) => page.apply(EDITS[index]).then(() => page.reload())));
    for (const page of pages) assert.equal((await page.info()).edits, 3 * round + 1);

    for (const [place, index] of order.entries()) {
      gates[index].open();
      const { edits } = await inSync(...order.slice(0, place + 1).map((index) => pages[index]));
      assert.equal(edits, 3 * round + place + 1);
    }
  }
  for (const page of pages) assert.deepEqual(page.errors, []);
});
