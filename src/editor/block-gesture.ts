import { clamp } from '../base/clamp.js';
import { type Block, BLOCK_LIMIT, blockOf, gridKey } from '../terrain/space.js';
import type { Editor } from './editor.js';
import { CLICK_PIXELS, type Gesture, type Pixel, pixelsBetween, type PointerInput } from './gesture.js';

/** The most blocks along a side of a dragged rectangle. Near the horizon a few pixels would span thousands. */
export const MAX_DRAGGED_BLOCKS = 32;

/** The empty places at the world's edges, as the view shows them. */
export interface SlotPicker {
  at(screen: PointerInput['screen']): Block | undefined;
  /** Marks the blocks that would be added. */
  highlight(blocks: readonly Block[]): void;
  show(isShown: boolean): void;
  /** Marks the block that a click would remove. */
  outline?(block: Block | undefined): void;
}

type Press =
  | { readonly name: 'adding'; readonly from: Block; readonly screen: Pixel; to: Block }
  | { readonly name: 'removing'; readonly block: Block };

/** From one end towards the other. */
const stepsBetween = (from: number, to: number): number[] =>
  Array.from(
    { length: Math.min(MAX_DRAGGED_BLOCKS, Math.abs(to - from) + 1) },
    (_, step) => from + step * Math.sign(to - from),
  );

/**
 * A click on an empty slot adds a block there, and a drag from a slot or from the land fills its rectangle. With Shift
 * a click on land removes its block.
 */
export class BlockGesture implements Gesture {
  private pressed: Press | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly slots: SlotPicker,
    private readonly isRemoving = () => false,
  ) {
    slots.show(true);
  }

  hover(input: PointerInput | undefined): void {
    this.mark(input && this.pressAt(input));
  }

  start(input: PointerInput): void {
    this.pressed = this.pressAt(input);
    this.mark(this.pressed);
  }

  move({ screen, plane, ground }: PointerInput): void {
    const { pressed } = this;
    if (pressed?.name !== 'adding') return;
    const under = this.slots.at(screen) ?? this.blockAt(ground ?? plane) ?? pressed.to;
    pressed.to = pixelsBetween(screen, pressed.screen) > CLICK_PIXELS ? under : pressed.from;
    this.mark(pressed);
  }

  finish(input: PointerInput | undefined): void {
    const {
      pressed,
      editor: { doc },
    } = this;
    if (input) this.move(input);
    this.cancel();
    if (!input || !pressed) return;
    const isRemoved =
      pressed.name === 'removing' && String(this.blockAt(input.ground)) === String(pressed.block);
    if (isRemoved) doc.commit([doc.parse({ tool: 'remove-block', block: pressed.block })]);
    const added = this.addedBy(pressed).map((block) => doc.parse({ tool: 'add-block', block }));
    if (added.length > 0) doc.commit(added, { together: true });
  }

  cancel(): void {
    this.pressed = undefined;
    this.mark(undefined);
  }

  dispose(): void {
    this.cancel();
    this.slots.show(false);
  }

  private get land(): readonly Block[] {
    return this.editor.world.terrain.layout?.blocks ?? [];
  }

  private blockAt(place: { readonly x: number; readonly z: number } | undefined): Block | undefined {
    const along = (metres: number) =>
      clamp(blockOf(metres / this.editor.cell), -BLOCK_LIMIT, BLOCK_LIMIT - 1);
    return place && [along(place.x), along(place.z)];
  }

  private pressAt({ shift, screen, ground }: PointerInput): Press | undefined {
    if (shift === this.isRemoving()) {
      const from = this.slots.at(screen) ?? this.blockAt(ground);
      return from && { name: 'adding', from, to: from, screen };
    }
    // With no block left there would be no edge to add one at.
    const block = this.land.length > 1 ? this.blockAt(ground) : undefined;
    return block && { name: 'removing', block };
  }

  /** Outwards from the press, so that each block has a neighbour to join. */
  private addedBy(press: Press | undefined): Block[] {
    if (press?.name !== 'adding') return [];
    const taken = new Set(this.land.map((block) => gridKey(...block)));
    const [columns, rows] = [0, 1].map((axis) => stepsBetween(press.from[axis], press.to[axis]));
    return rows
      .flatMap((z) => columns.map((x): Block => [x, z]))
      .filter((block) => !taken.has(gridKey(...block)));
  }

  private mark(press: Press | undefined): void {
    this.slots.highlight(this.addedBy(press));
    this.slots.outline?.(press?.name === 'removing' ? press.block : undefined);
  }
}
