import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/log/filter.js';

/** The private preview that the view shows in place of the world, for whatever else draws from the log. */
export const shownFilter = {
  value: undefined as LogFilter | undefined,
  changed: new Signal(),
};
