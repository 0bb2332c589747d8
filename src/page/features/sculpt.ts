/** Raise, lower, flatten, smooth and adding blocks. */
import { Grid2x2Plus } from 'lucide';
import { BlockGesture } from '../../editor/block-gesture.js';
import type { Field } from '../../editor/settings.js';
import { blockBounds, grow } from '../../terrain/space.js';
import { FlattenIcon, LowerIcon, RaiseIcon, SmoothIcon } from '../../ui/tools/icons.js';
import { brushTool, reachFor } from '../brush-tool.js';
import type { Page } from '../context.js';
import { outline } from '../outline.js';
import { fieldsOf, share } from '../tool-fields.js';

const LIFT = fieldsOf('raise', { power: { value: 0.4, min: 0.01, max: 20, log: true, perCell: true } });
const WIDE: Field = {
  type: 'toggle',
  name: 'wide',
  label: 'Smooth large forms',
  description: 'On, a wider brush smooths larger forms. Off, it only takes out fine roughness.',
  value: true,
  local: true,
};

const BRUSHES = [
  brushTool({
    id: 'raise',
    label: 'Raise',
    icon: RaiseIcon,
    group: 'sculpt',
    shortcut: 'Digit1',
    description: 'Builds the ground up.',
    settings: LIFT,
    inverse: { verb: 'lower', edit: { tool: 'lower' } },
  }),
  brushTool({
    id: 'lower',
    label: 'Lower',
    icon: LowerIcon,
    group: 'sculpt',
    shortcut: 'Digit2',
    description: 'Digs the ground away.',
    settings: LIFT,
    inverse: { verb: 'raise', edit: { tool: 'raise' } },
  }),
  brushTool({
    id: 'flatten',
    label: 'Flatten',
    icon: FlattenIcon,
    group: 'sculpt',
    shortcut: 'Digit3',
    description: 'Levels the ground to the height where the stroke began.',
    settings: fieldsOf('flatten', { power: share(0.35), follow: { label: 'Follow the cursor' } }),
    edit: ({ follow }, start) => (follow ? {} : { target: start.height }),
  }),
  brushTool({
    id: 'smooth',
    label: 'Smooth',
    icon: SmoothIcon,
    group: 'sculpt',
    shortcut: 'Digit4',
    description: 'Softens bumps and creases.',
    settings: [...fieldsOf('smooth', { power: share(0.6) }), WIDE],
    edit: ({ wide, outer }, _start, { cell }) => ({ reach: wide ? reachFor(Number(outer), cell) : 1 }),
  }),
];

export function install(page: Page): void {
  const { doc, editor, tools, view } = page;
  for (const brush of BRUSHES) tools.add(brush);
  tools.add({
    id: 'blocks',
    label: 'Add blocks',
    icon: Grid2x2Plus,
    group: 'world',
    shortcut: 'B',
    description: 'Grows the world at any edge, or removes a block.',
    hint: () =>
      editor.settings('blocks').remove
        ? 'Click: remove a block'
        : 'Click: add a block in an empty slot · Drag: add many · Shift: remove one',
    settings: [
      {
        type: 'toggle',
        name: 'remove',
        label: 'Remove blocks',
        description: 'A removed block keeps its heights, and undo brings it back.',
        value: false,
      },
    ],
    gesture: ({ values }) =>
      new BlockGesture(
        editor,
        {
          at: ({ x, y }) => view.pickSlot(x, y),
          highlight: (blocks) => view.highlightSlots(blocks),
          show: (isShown) => view.showSlots(isShown),
          outline: (block) => outline(page, 'block', block && grow(blockBounds(block), -1), '#ff6b5e'),
        },
        () => values.remove === true,
      ),
  });

  // A joiner only looks at first, so that their first click harms nothing.
  const isCreator = doc.log.edits[0]?.author === doc.author;
  if (isCreator || doc.log.madeBy(doc.author).some(({ kind }) => kind?.role === 'work'))
    tools.select('raise');
}
