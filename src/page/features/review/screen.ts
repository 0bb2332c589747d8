import { settingsOf } from '../../../doc/kinds/settings.js';
import { filterLog } from '../../../doc/state/land-plan.js';
import type { Screen } from '../../../editor/review/screen.js';
import type { Page } from '../../context.js';
import { shownFilter } from '../../shown-filter.js';

export function screenOf(page: Page): Screen {
  const { view, doc } = page;
  return {
    show(terrain, selection) {
      if (view.ground.source !== terrain) view.setSource(terrain);
      if (!selection && !shownFilter.value) return;
      view.setEnvironment(settingsOf(doc.log, filterLog(doc.log, selection)));
      shownFilter.value = selection;
      shownFilter.changed.emit();
    },
    report: page.report,
  };
}
