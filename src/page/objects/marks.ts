/** What is drawn over the objects: the gizmo, and the markers' names. */
import { renderMarkerLabels } from '../../ui/objects/marker-labels.js';
import { keyOf } from '../../editor/objects/object-editor.js';
import type { Page } from '../context.js';
import { sceneryDisplay } from './display.js';
import { pointOf } from './stage.js';

/** The nearest ones get a label. */
const MAX_LABELS = 60;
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
  const { view } = page;
  const display = sceneryDisplay(page);
  const parent = document.createElement('div');
  page.slots.add({ slot: 'overlay', render: () => parent });
  view.drawn.on(() => {
    const labels = [...display.shown.markers.values()].flatMap((marker) => {
      const foot = display.editor.positionOf(marker);
      const top = foot && { x: foot[0], y: foot[1] + FLAG_HEIGHT, z: foot[2] };
      const pixel = top && view.project(top);
      if (!top || !pixel?.onScreen) return [];
      const isSelected = display.editor.selected.has(keyOf(marker));
      return {
        ...pixel,
        name: display.nameOf(marker),
        isPrivate: marker.private,
        isSelected,
        color: display.colorOf(marker.author),
        depth: view.lens.depthOf(top),
      };
    });
    renderMarkerLabels(labels.sort((a, b) => b.depth - a.depth).slice(-MAX_LABELS), parent);
  });
}
