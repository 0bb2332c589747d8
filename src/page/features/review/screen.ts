import { settingsOf } from '../../../doc/kinds/settings.js';
import type { Screen } from '../../../editor/review/screen.js';
import type { Page } from '../../context.js';
import { shownFilter } from '../../shown-filter.js';

export function screenOf(page: Page): Screen {
  const { view, doc } = page;
  return {
    show(terrain, filter) {
      if (view.streamer.source !== terrain) view.setSource(terrain);
      if (!filter && !shownFilter.value) return;
      view.setEnvironment(settingsOf(doc.log, filter));
      shownFilter.value = filter;
      shownFilter.changed.emit();
    },
    report: page.report,
  };
}
