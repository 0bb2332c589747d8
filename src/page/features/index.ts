import type { Page } from '../context.js';
import * as area from './area/index.js';
import * as connection from './connection/index.js';
import * as drafts from './drafts/index.js';
import * as exchange from './exchange/index.js';
import * as files from './files.js';
import * as frame from './frame.js';
import * as home from './home/index.js';
import * as keyboard from './keyboard.js';
import * as land from './land/index.js';
import * as locks from './locks.js';
import * as measure from './measure.js';
import * as objects from './objects/index.js';
import * as offline from './offline.js';
import * as outliner from './outliner.js';
import * as overlays from './overlays.js';
import * as people from './people.js';
import * as pointer from './pointer.js';
import * as presence from './presence.js';
import * as presentation from './presentation.js';
import * as replay from './replay.js';
import * as review from './review/index.js';
import * as sculpt from './sculpt.js';
import * as share from './share/index.js';
import * as statistics from './statistics.js';
import * as storage from './storage.js';
import * as talk from './talk/index.js';
import * as toolbox from './toolbox.js';
import * as walk from './walk.js';
import * as zones from './zones/index.js';

export interface Feature {
  install(page: Page): void;
}

/** Everything on the page but the view. The features load together, beside the world, and are installed in this order. */
export const FEATURES: readonly Feature[] = [
  frame,
  keyboard,
  pointer,
  toolbox,
  sculpt,
  land,
  objects,
  locks,
  zones,
  outliner,
  area,
  walk,
  measure,
  overlays,
  presentation,
  people,
  presence,
  replay,
  connection,
  review,
  drafts,
  talk,
  statistics,
  storage,
  share,
  home,
  files,
  offline,
  exchange,
];
