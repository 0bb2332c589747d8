import { LiveArea } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';

export interface Place {
  readonly x: number;
  readonly z: number;
}

/** Where the ground at a place in metres is on the screen. */
export const spotOf = ({ view }: Page, { x, z }: Place) =>
  view.project({ x, y: view.heightAt(x, z) ?? 0, z });

export function flyTo({ view }: Page, { x, z }: Place): void {
  view.camera.flyTo({ x, y: view.heightAt(x, z) ?? view.camera.viewpoint.y, z });
}

/** Keeps markers over the land in step with the view. Returns the function that draws them again. */
export function addOverlay(page: Page, markers: () => unknown): () => void {
  const layer = new LiveArea();
  const draw = () => layer.draw(markers());
  page.slots.add({ slot: 'overlay', render: () => (draw(), layer.element) });
  page.view.drawn.on(draw);
  return draw;
}
