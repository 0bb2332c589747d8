import { settingsOf } from '../../../doc/kinds/settings.js';
import type { Screen } from '../../../editor/review/screen.js';
import type { Page } from '../../context.js';

/** A way of looking at the world that lasts while its panel is open. */
export interface Mode {
  render(): unknown;
  close(): void;
}

export function screenOf(page: Page): Screen {
  const { view, doc } = page;
  return {
    show(terrain, filter) {
      if (view.streamer.source !== terrain) view.setSource(terrain);
      if (!filter && !page.shownFilter.value) return;
      view.setEnvironment(settingsOf(doc.log, filter));
      page.shownFilter.value = filter;
      page.shownFilter.changed.emit();
    },
    report: page.report,
  };
}
