import { nothing } from 'lit';
import type { Cursor } from '../../../editor/editor.js';
import { scaled } from '../../../editor/gesture.js';
import { extentOf } from '../../../terrain/space.js';
import { withImages } from '../../../terrain/tools/mirror.js';
import { reminderBar } from '../../../ui/shell/bars.js';
import { mirrorOf } from '../../brush-options.js';
import type { Page } from '../../context.js';
import { guidesIn } from './gesture-aids.js';

/** What each setting is while it is off, and what to say while it is on. */
const MODIFIERS = [
  { name: 'mirror', off: 'none', label: 'Symmetry is on' },
  { name: 'byHeight', off: false, label: 'Limited by height' },
  { name: 'bySlope', off: false, label: 'Limited by slope' },
];

/** Symmetry and limits are remembered and sit under "More settings", so the view shows when they act. */
export function showSymmetry(page: Page): void {
  const { doc, editor, view, world } = page;
  const axes = guidesIn(page, 'symmetry');
  const values = () => (editor.isSuspended ? {} : editor.settings(editor.toolId));
  let shown: string | undefined;

  function showAxes(): void {
    const mirror = mirrorOf(values(), doc.creation);
    const extent = mirror && extentOf(world.terrain.layout?.blocks ?? []);
    if (JSON.stringify([mirror, extent]) === shown) return;
    shown = JSON.stringify([mirror, extent]);
    if (!mirror || !extent) return axes.show([]);
    const { x, z } = mirror.centre;
    const meridian = [extent.minZ, extent.maxZ].map((z) => ({ x, z }));
    const parallel = [extent.minX, extent.maxX].map((x) => ({ x, z }));
    const lines =
      mirror.kind === 'east-west'
        ? [meridian]
        : mirror.kind === 'north-south'
          ? [parallel]
          : [meridian, parallel];
    axes.show(
      lines.map((ends) => ({ points: ends.map((end) => scaled(end, editor.cell)), emphasis: 'faint' })),
    );
  }

  let ringCount = 0;
  function showRings(cursor: Cursor | undefined): void {
    const mirror = mirrorOf(values(), doc.creation);
    const images = cursor && mirror ? withImages([scaled(cursor, 1 / editor.cell)], mirror).slice(1) : [];
    for (let index = 0; index < Math.max(ringCount, images.length); index++) {
      const image = images.at(index);
      view.setRing(
        `image.${index}`,
        cursor && image && { ...cursor, ...scaled(image, editor.cell), color: '#ffffff' },
      );
    }
    ringCount = images.length;
  }

  function reminders(): unknown {
    const active = MODIFIERS.filter(({ name, off }) => (values()[name] ?? off) !== off);
    const turnOff = () => active.forEach(({ name, off }) => editor.setSetting(editor.toolId, name, off));
    if (active.length === 0) return nothing;
    return reminderBar(
      active.map(({ label }) => label),
      turnOff,
    );
  }

  editor.changed.on(showAxes);
  world.terrain.onChange(({ layout }) => layout && showAxes());
  editor.cursorChanged.on(showRings);
  page.slots.add({ slot: 'bottom-center', order: 85, render: reminders });
}
