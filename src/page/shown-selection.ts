import type { Selection } from '../doc/land-plan.js';
import { Signal } from '../terrain/signal.js';

/** The private preview that the view shows in place of the world, for whatever else draws from the log. */
export const shownSelection = {
  value: undefined as Selection | undefined,
  changed: new Signal(),
};
