/** Shows the world's water. */
import { waterLookOf } from '../../../doc/kinds/water.js';
import type { Page } from '../../context.js';

const WATER_TOOLS = new Set(['water', 'lake', 'river', 'settings', 'retract']);

export function addWater({ doc, view, shownFilter }: Page): void {
  const show = () => {
    view.setEnvironment({ water: waterLookOf(doc.log, shownFilter.value) });
    view.refreshWater();
  };
  doc.changed.on(({ added }) => added.some(({ tool }) => WATER_TOOLS.has(tool)) && show());
  shownFilter.changed.on(show);
  show();
}
