/** Markers and walkers are drawn as objects, with models that no edit can name. */
import { type Pose, UNTINTED, type WorldObject } from '../../objects/types.js';

export const FLAG = 'figure:flag';
export const WALKER = 'figure:walker';

export function figureOf(
  model: typeof FLAG | typeof WALKER,
  placed: Pose & { id: string; author: string },
): WorldObject {
  return {
    ...placed,
    kind: 'object',
    name: '',
    model,
    scale: [1, 1, 1],
    color: UNTINTED,
    solid: false,
    scattered: false,
  };
}
