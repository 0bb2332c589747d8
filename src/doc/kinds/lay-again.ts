import { at } from '../../base/input-error.js';
import { strokeId } from '../../terrain/parameters/index.js';
import { defineTool, isVersionOf } from '../../terrain/tool.js';
import { curveNamed } from '../log/amendments.js';
import type { EditContent } from '../log/content.js';
import type { EditLog } from '../log/log.js';

/**
 * Gives a road or river this edit's place in the order. It carries none of the curve's values, so it merges with a
 * teammate's change to them, and two people who both lay a curve again still have one curve.
 */
export const layAgain = defineTool({
  name: 'lay-again',
  description: 'Lays a road or river again, on top of all that was sculpted since it was made.',
  parameters: { curve: strokeId('The stroke that made the road or river.') },
});

/** Checks the curve that a `lay-again` names, as an amendment's is checked. Any other edit passes as it is. */
export function withLaidCurveChecked(content: EditContent, log: EditLog): EditContent {
  if (!isVersionOf(content.kind, layAgain)) return content;
  const { curve } = content.values as { curve: string };
  const kinds = log.registry.tools.filter((kind) => kind.amends !== undefined);
  return { ...content, values: { curve: at('lay-again: curve', () => curveNamed(curve, kinds, log)) } };
}
