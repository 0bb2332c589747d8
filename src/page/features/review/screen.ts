import { select } from '../../../doc/land-plan.js';
import { settingsOf } from '../../../doc/settings.js';
import type { Screen } from '../../../editor/review/screen.js';
import type { Bounds } from '../../../terrain/space.js';
import type { Page } from '../../context.js';
import { shownSelection } from '../../shown-selection.js';

export function screenOf(page: Page): Screen {
  const { view, doc } = page;
  return {
    show(terrain, selection) {
      if (view.ground.source !== terrain) view.setSource(terrain);
      if (!selection && !shownSelection.value) return;
      view.setEnvironment(settingsOf(doc.log, select(doc.log, selection)));
      shownSelection.value = selection;
      shownSelection.changed.emit();
    },
    report: page.report,
  };
}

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
