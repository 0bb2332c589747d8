import { seededRandom } from '../../bench/jam-log.mjs';

/** Seeded choices. */
export class Random {
  constructor(seed) {
    this.next = seededRandom(seed);
    // The first numbers of neighbouring seeds are alike.
    for (let warmUp = 0; warmUp < 8; warmUp++) this.next();
  }

  between(min, max) {
    return min + (max - min) * this.next();
  }

  integer(min, max) {
    return Math.floor(this.between(min, max + 1));
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(list) {
    return list[this.integer(0, list.length - 1)];
  }

  hex(digits) {
    return Array.from({ length: digits }, () => this.integer(0, 15).toString(16)).join('');
  }
}
