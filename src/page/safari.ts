/** The ways in which Safari loses work without a word. A page can only tell them by the browser's maker. */

/** Every browser on an iPhone or iPad is Safari underneath, and gives this vendor. */
const isSafari = navigator.vendor.startsWith('Apple');
/** An app on the Home Screen or in the Dock counts only the days on which it is used. */
const forgetsStorage = isSafari && !matchMedia('(display-mode: standalone)').matches;
/** iOS never fires `beforeunload`. An iPad passes for a Mac, but no Mac has a touch screen. */
const closesUnasked = isSafari && navigator.maxTouchPoints > 0;

/** What the user should know about this browser, or undefined if it has neither fault. */
export const SAFARI_CAVEAT: string | undefined =
  [
    forgetsStorage && 'This browser deletes your worlds after seven days without a visit.',
    closesUnasked && 'Closing the tab gives no warning about work that is only here.',
  ]
    .filter(Boolean)
    .join(' ') || undefined;
