import type { Peer } from './app.js';

/** The page's objects as plain data, once they are drawn. `y` is the height at which each is drawn. */
export function drawnObjects(peer: Peer) {
  return peer.page.evaluate(async () => {
    const { world, scenery } = terrajam.page;
    await world.settled();
    await scenery.settled();
    return (await scenery.load())
      .find(() => true)
      .map(({ object, matrix, model }) => ({
        ...object,
        y: matrix[13],
        triangles: model.parts.reduce((sum, { indices }) => sum + indices.length / 3, 0),
      }));
  });
}

export const lookAt = (peer: Peer, viewpoint: object) =>
  peer.page.evaluate((viewpoint) => {
    const { camera } = terrajam.page.view;
    camera.viewpoint = { ...camera.viewpoint, ...viewpoint };
  }, viewpoint);

/** Chooses files in the dialog that `open` brings up. */
export async function chooseFiles(peer: Peer, open: () => Promise<unknown>, paths: string[]) {
  const chooser = peer.page.waitForFileChooser();
  // Input takes another way to the page than the request to intercept the dialog, and could overtake it.
  await peer.page.evaluate(() => {});
  await open();
  await (await chooser).accept(paths);
}
