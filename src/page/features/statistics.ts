/** The statistics overlay, and the choice of the picture's quality. */
import { nothing } from 'lit';
import { Activity, Gauge } from 'lucide';
import { statisticsTable } from '../../ui/statistics/statistics.js';
import type { Page } from '../context.js';
import { QUALITY_LABELS, rememberQuality, wantedQuality } from '../preferences.js';

/** The figures are read on a timer, since a page that redrew for each frame would slow what it measures. */
const REFRESH_MS = 500;

export function install(page: Page): void {
  const { view, world } = page;
  let timer: ReturnType<typeof setInterval> | undefined;

  page.commands.add({
    id: 'statistics',
    label: 'Statistics',
    icon: Activity,
    shortcut: 'F3',
    menu: 'view',
    keywords: 'performance frame time triangles draw calls memory',
    checked: () => timer !== undefined,
    run() {
      clearInterval(timer);
      timer = timer === undefined ? setInterval(page.refresh, REFRESH_MS) : undefined;
      page.refresh();
    },
  });
  page.slots.add({
    slot: 'left',
    order: 90,
    render: () => (timer === undefined ? nothing : statisticsTable(view.statistics(), world.stats)),
  });

  const chosen = wantedQuality(page.address);
  for (const [quality, label] of QUALITY_LABELS) {
    page.commands.add({
      id: `quality-${quality}`,
      label: `Graphics: ${label}`,
      icon: Gauge,
      keywords: 'quality slow antialiasing',
      checked: () => quality === chosen,
      // Antialiasing is fixed when the WebGL context is made.
      run() {
        rememberQuality(quality);
        return page.goTo(location.href);
      },
    });
  }
}
