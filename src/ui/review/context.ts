import type { WhoIs } from '../../editor/people.js';
import type { Review } from '../../editor/review/review.js';
import type { Bounds } from '../../terrain/space.js';

/** What only the controls care about. It lasts from one opening of review to the next. */
export interface ReviewChoices {
  /** The range's ends: `START`, `LAST_LOOK`, `NOW` or a version's id. */
  from: string;
  to: string;
  tint: 'authors' | 'rise' | 'none';
  tab: 'changes' | 'overlaps';
  /** Where the wipe stands, from 0 at the left to 1. */
  split: number;
}

export const [START, LAST_LOOK, NOW] = ['start', 'last-look', 'now'];

export interface ReviewContext {
  readonly review: Review;
  readonly choices: Readonly<ReviewChoices>;
  readonly choose: (choices: Partial<ReviewChoices>) => void;
  readonly versions: readonly { id: string; name: string }[];
  readonly whoIs: WhoIs;
  readonly mayEdit: boolean;
  /** Only in the preview of a draft. Accepts what shows. */
  readonly onAccept?: () => void;
  /** Turns finished strokes into a draft. Absent where that cannot be done. */
  readonly onDraft?: (strokes: readonly string[]) => void;
  /** Both take vertices. */
  readonly flyTo: (bounds: Bounds | undefined) => void;
  readonly point: (bounds: Bounds | undefined) => void;
}

const exactTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A time comes from its author's clock, and may be past what a date can hold. */
export const dateOf = (time: number): string => (Math.abs(time) <= 8.64e15 ? exactTime.format(time) : '');
