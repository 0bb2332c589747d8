import { select } from '../../../doc/land-plan.js';
import { settingsOf } from '../../../doc/settings.js';
import type { Screen } from '../../../editor/review/screen.js';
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
