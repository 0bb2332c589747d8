import { TerrainView } from '../../src/render/view.js';

export const [WIDTH, HEIGHT] = [240, 160];

/** A small view in the page. `close` takes it away. */
export function openView(source, options = { quality: 'low' }) {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = `position: fixed; left: 0; top: 0; width: ${WIDTH}px; height: ${HEIGHT}px`;
  document.body.append(canvas);
  const view = new TerrainView(canvas, source, options);
  const close = () => {
    view.dispose();
    canvas.remove();
  };
  return { view, close };
}

export function pixelsOf(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
    willReadFrequently: true,
  });
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

/** Waits for the picture, and gives its colour at any place on the ground, or at a height of choice. */
export async function photograph(view) {
  await view.settled();
  const [pixels, { lens }] = [pixelsOf(view.canvas), view];
  const colorAt = (x, z, y = view.heightAt(x, z) ?? 0) => {
    const point = lens.project({ x, y, z });
    if (!point.onScreen) throw new Error(`${x}, ${z} is off the screen`);
    const at = 4 * (Math.floor(point.y) * WIDTH + Math.floor(point.x));
    return [...pixels.subarray(at, at + 3)];
  };
  return Object.assign(colorAt, { pixels });
}

/** The largest difference in any channel. */
export const difference = (a, b) =>
  a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
