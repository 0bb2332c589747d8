import { choice, strokeId } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';

/**
 * A road or river is usually named by the stroke that made it, but a copy of an area makes several in one stroke. This
 * edit gives each an id and a place in the order, and an amendment then gives it its values.
 */
export const addCurve = defineTool({
  name: 'add-curve',
  description: 'Begins a road or river with an id of its own. Copies of areas write these.',
  parameters: {
    curve: strokeId('The id by which amendments name it.'),
    kind: choice('What it is.', ['road', 'river']),
  },
});
