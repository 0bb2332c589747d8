/** Relates new edits that cover an area to the land that there is. */
import { inEdit, InputError } from '../base/input-error.js';
import { type Area, checkOnLand } from '../terrain/area/index.js';
import { type Block, extentOf } from '../terrain/space.js';
import { isVersionOf } from '../terrain/tool.js';
import { addBlock } from '../terrain/tools/blocks.js';
import type { EditContent } from './log/content.js';
import type { EditLog } from './log/log.js';
import { visibleBlocks } from './state/land-plan.js';

/** Takes a series of new edits. Each sees the blocks that the ones before it add. */
export class LandFitting {
  private readonly added: Block[] = [];
  private visible: Block[] | undefined;

  constructor(private readonly log: EditLog) {}

  /** Fills in the land's extent where the tool needs it. Throws an InputError if an outline lies wholly off the land. */
  next(content: EditContent): EditContent {
    const { kind, values, mask } = content;
    if (isVersionOf(kind, addBlock)) this.added.push((values as { block: Block }).block);
    return inEdit(kind.name, () => {
      const { outline, parts, invert } = ('outline' in kind.parameters ? values : {}) as Partial<Area>;
      if (outline ?? invert) checkOnLand({ outline, parts, invert, feather: 0 }, this.blocks());
      if (mask?.inside) inEdit('mask', () => checkOnLand(mask.inside!, this.blocks()));
      if (!kind.fitted) return content;
      const land = extentOf(this.blocks());
      if (!land) throw new InputError('the world has no land.');
      const fitted = { ...(values as object), ...kind.fitted(values, land) };
      kind.check?.(fitted);
      return { ...content, values: fitted };
    });
  }

  private blocks(): Block[] {
    return [...(this.visible ??= visibleBlocks(this.log)), ...this.added];
  }
}
