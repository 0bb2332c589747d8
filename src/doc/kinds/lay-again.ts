import { strokeId } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';

/**
 * Gives a road or river this edit's place in the order. It carries none of the curve's values, so it merges with a
 * teammate's change to them, and two people who both lay a curve again still have one curve.
 */
export const layAgain = defineTool({
  name: 'lay-again',
  description: 'Lays a road or river again, on top of all that was sculpted since it was made.',
  parameters: { curve: strokeId('The stroke that made the road or river.') },
});
