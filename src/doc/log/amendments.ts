import { InputError } from '../../base/input-error.js';
import type { EditContent } from './content.js';
import type { EditLog } from './log.js';

/**
 * Checks that an amendment names a curve of its own kind that is in force, since any other would do nothing. One that
 * names an earlier amendment is pointed at the curve that both amend.
 */
export function withCurveChecked(content: EditContent, log: EditLog): EditContent {
  const { kind, values } = content;
  const named = kind.amends?.(values);
  if (named === undefined) return content;
  const ofKind = log.ofKind(kind);
  const find = (id: string) => ofKind.find(({ stroke }) => stroke === id);
  const target = find(named);
  const curve = target && find(kind.amends?.(target.values) ?? named);
  if (!curve)
    throw new InputError(`${kind.name}: amends: this world has no ${kind.name} with the id ${named}.`);
  if (!log.isInForce(curve))
    throw new InputError(`${kind.name}: amends: the ${kind.name} ${named} has been undone or reverted.`);
  return { kind, values: { ...(values as object), amends: curve.stroke } };
}
