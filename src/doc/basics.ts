/** What the layers that may import only the document need from the terrain's layer. */
export { InputError, messageOf } from '../terrain/input-error.js';
export { Signal } from '../terrain/signal.js';
export type { Bounds } from '../terrain/space.js';
