/** What is drawn over the objects: the gizmo, and the markers' names. */
import { keyOf } from '../../../editor/objects/object-editor.js';
import type { Page } from '../../context.js';
import { sceneryDisplay } from './display.js';
import { pointOf } from './picking.js';

const FLAG_HEIGHT = 3.2;

export function showGizmo(page: Page): void {
  const { view } = page;
  let count = 0;
  view.beforeFrame.on(() => {
    const outlines = page.editor.isSuspended ? [] : sceneryDisplay(page).editor.outlines();
    for (let index = 0; index < Math.max(count, outlines.length); index++) {
      const outline = outlines.at(index);
      view.setLine(
        `gizmo ${index}`,
        outline && {
          points: outline.points.map(pointOf),
          color: outline.color,
          width: outline.width,
          handles: outline.knob,
        },
      );
    }
    count = outlines.length;
  });
}

export function showMarkerLabels(page: Page): void {
  const display = sceneryDisplay(page);
  page.labels.add(() =>
    [...display.shown.markers.values()].flatMap((marker) => {
      const foot = display.editor.positionOf(marker);
      if (!foot || display.editor.isHidden(marker) || display.isWipedAway(pointOf(foot))) return [];
      return {
        at: { x: foot[0], y: foot[1] + FLAG_HEIGHT, z: foot[2] },
        name: display.nameOf(marker),
        color: display.colorOf(marker.author),
        marker: {
          id: marker.id,
          isPrivate: marker.private,
          isSelected: display.editor.selected.has(keyOf(marker)),
        },
      };
    }),
  );
}
