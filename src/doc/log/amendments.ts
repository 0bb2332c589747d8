import { at, InputError } from '../../base/input-error.js';
import type { Tool } from '../../terrain/tool.js';
import { addCurve } from '../kinds/add-curve.js';
import type { EditContent } from './content.js';
import type { EditLog } from './log.js';

/**
 * The stroke that made the curve that an id means, which is the id itself unless that names an amendment. Throws an
 * InputError unless the curve is of one of these kinds and in force, since an edit to any other would do nothing.
 */
export function curveNamed(id: string, kinds: readonly Tool[], log: EditLog): string {
  const edits = kinds.flatMap((kind) => log.ofKind(kind));
  const find = (id: string) => edits.find(({ stroke }) => stroke === id);
  const target = find(id);
  const named = target?.kind.amends?.(target.values) ?? id;
  const added = log
    .ofKind(addCurve)
    .find(({ values }) => values.curve === named && kinds.some(({ name }) => name === values.kind));
  const curve = added ?? (target && find(named));
  if (!curve)
    throw new InputError(
      `this world has no ${kinds.map(({ name }) => name).join(' or ')} with the id ${id}.`,
    );
  if (!log.isInForce(curve))
    throw new InputError(`the ${added?.values.kind ?? curve.tool} ${id} has been undone or reverted.`);
  return named;
}

/** Checks that an amendment names a curve of its own kind. One that names an earlier amendment is pointed at its curve. */
export function withCurveChecked(content: EditContent, log: EditLog): EditContent {
  const { kind, values } = content;
  const named = kind.amends?.(values);
  if (named === undefined) return content;
  const amends = at(`${kind.name}: amends`, () => curveNamed(named, [kind], log));
  return { ...content, values: { ...(values as object), amends } };
}
