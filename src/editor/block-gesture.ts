import { type Block, blockOf } from '../terrain/space.js';
import type { Editor } from './editor.js';
import type { Gesture, PointerInput } from './gesture.js';

/** The empty places at the world's edges, as the view shows them. */
export interface SlotPicker {
  at(screen: PointerInput['screen']): Block | undefined;
  highlight(block: Block | undefined): void;
  show(isShown: boolean): void;
  /** Marks the block that a click would remove. */
  outline?(block: Block | undefined): void;
}

interface Target {
  readonly tool: 'add-block' | 'remove-block';
  readonly block: Block;
}

/** A click on an empty slot adds a block there, and with Shift a click on land removes its block. Letting go elsewhere does neither. */
export class BlockGesture implements Gesture {
  private pressed: Target | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly slots: SlotPicker,
    private readonly isRemoving = () => false,
  ) {
    slots.show(true);
  }

  hover(input: PointerInput | undefined): void {
    this.mark(this.targetOf(input));
  }

  start(input: PointerInput): void {
    this.pressed = this.targetOf(input);
    this.mark(this.pressed);
  }

  finish(input: PointerInput | undefined): void {
    const target = this.targetOf(input);
    const { doc } = this.editor;
    if (target && JSON.stringify(target) === JSON.stringify(this.pressed)) doc.commit([doc.parse(target)]);
  }

  dispose(): void {
    this.mark(undefined);
    this.slots.show(false);
  }

  private targetOf(input: PointerInput | undefined): Target | undefined {
    if (!input) return undefined;
    if (input.shift === this.isRemoving()) {
      const block = this.slots.at(input.screen);
      return block && { tool: 'add-block', block };
    }
    const { cell, world } = this.editor;
    // With no block left there would be no edge to add one at.
    if (!input.ground || (world.terrain.layout?.blocks.length ?? 0) < 2) return undefined;
    return { tool: 'remove-block', block: [blockOf(input.ground.x / cell), blockOf(input.ground.z / cell)] };
  }

  private mark(target: Target | undefined): void {
    this.slots.highlight(target?.tool === 'add-block' ? target.block : undefined);
    this.slots.outline?.(target?.tool === 'remove-block' ? target.block : undefined);
  }
}
