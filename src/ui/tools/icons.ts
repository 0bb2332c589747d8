/** Icons for what lucide has no picture of, in its format. */
import type { Icon } from '../kit/index.js';

const drawn = (...paths: string[]): Icon => paths.map((d) => ['path', { d }]);

export const RaiseIcon = drawn('M2 21c5 0 5.5-7 10-7s5 7 10 7', 'M12 10V3', 'm8.5 6.5 3.5-3.5 3.5 3.5');
export const LowerIcon = drawn('M2 14c5 0 5.5 7 10 7s5-7 10-7', 'M12 4v10', 'm8.5 10.5 3.5 3.5 3.5-3.5');
export const FlattenIcon = drawn('M2 20l4-7h12l4 7', 'M12 3v6', 'm9 6.5 3 3 3-3');
export const SmoothIcon = drawn('m2 9 4-4 4 4 4-4 4 4 4-4', 'M2 18c3-4 7-4 10-1s7 3 10-1');
