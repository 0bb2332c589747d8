/** Says when a change of the ground lets a lake run out of its basin, which otherwise looks as if the sea had risen. */
import { isFlood } from '../../../terrain/water/lake.js';
import type { Page } from '../../context.js';

/** A lake has spilled if, at one level, it comes to cover this many times its area and at least this many more cells. */
const SPILL = { growth: 5, cells: 2000 };

export function reportSpills(page: Page): void {
  const { editor, view } = page;
  let before = new Map<string, { level: number; area: number }>();
  let told: { id: string; area: number; dismiss: () => void } | undefined;

  view.water.changed.on(() => {
    if (page.shownFilter.value) return;
    const lakes = view.water.waters.lakes.flatMap(({ id, name, level, water }) =>
      isFlood(water) ? { id, name, level, area: water.area } : [],
    );
    if (!lakes.some(({ id, area }) => id === told?.id && 2 * area > told.area)) told?.dismiss();
    for (const { id, name, level, area } of lakes) {
      const was = before.get(id);
      if (was?.level !== level) continue;
      if (area < SPILL.growth * was.area || area < was.area + SPILL.cells * editor.cell ** 2) continue;
      const text = `The lake “${name}” has run out of its basin. Mend its rim, or lower its level.`;
      const action = { label: 'Show the lake', run: () => page.selections.of('lake')?.pick?.(id) };
      if (page.mayEdit)
        told = { id, area, dismiss: page.toast(text, { kind: 'warning', id: 'spill', action }) };
    }
    before = new Map(lakes.map((lake) => [lake.id, lake]));
  });
}
