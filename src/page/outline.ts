import type { Bounds } from '../terrain/space.js';
import type { Page } from './context.js';

export function inMetres({ editor: { cell } }: Page, { minX, minZ, maxX, maxZ }: Bounds): Bounds {
  return { minX: minX * cell, minZ: minZ * cell, maxX: maxX * cell, maxZ: maxZ * cell };
}

/** Draws a rectangle of vertices on the ground, or with none takes it away. */
export function outline(page: Page, id: string, bounds: Bounds | undefined, color = '#ffffff'): void {
  if (!bounds) return page.view.setLine(id, undefined);
  const { minX, minZ, maxX, maxZ } = inMetres(page, bounds);
  const points = [
    { x: minX, z: minZ },
    { x: maxX, z: minZ },
    { x: maxX, z: maxZ },
    { x: minX, z: maxZ },
  ];
  page.view.setLine(id, { points, color, closed: true, width: 2 });
}
