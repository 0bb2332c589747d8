const SHORTEST_SEGMENT = 2;
const SHARE_OF_AGE = 1 / 32;
/** An old segment grows only with the root of its age: within a long one, a change soon seems to reach all the land. */
const TIMES_ROOT_OF_AGE = 1.5;
/**
 * Writing to fresh memory is slow, so a first replay makes fewer checkpoints. From this age on, each of its segments
 * takes half of the steps that remain. `Replay.refine` splits them later.
 */
const COARSEST_AGE = 1500;

/**
 * How far apart a replay's checkpoints lie. A segment's age is the number of steps from its start to the newest. Recent
 * edits are the ones that get undone, so they have the closest checkpoints.
 */
export class Spacing {
  constructor(private readonly factor = 1) {}

  /** A spacing that takes less memory. */
  wider(): Spacing {
    return new Spacing(1.15 * this.factor);
  }

  /** How many steps a segment of this age should have. */
  lengthAt(age: number): number {
    const finest = Math.min(age * SHARE_OF_AGE, TIMES_ROOT_OF_AGE * Math.sqrt(age));
    return Math.max(SHORTEST_SEGMENT, Math.floor(this.factor * finest));
  }

  /** How many steps a segment of this age gets when its steps run for the first time. */
  firstLengthAt(age: number): number {
    return Math.max(this.lengthAt(age), Math.floor((age / 2) * Math.min(1, age / COARSEST_AGE)));
  }
}
