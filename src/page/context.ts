import type { Shell } from '../ui/shell/shell.js';

/** What every feature is given. */
export type Page = Shell;
