import type { Block } from '../terrain/space.js';
import type { Editor } from './editor.js';
import type { Gesture, PointerInput } from './gesture.js';

/** The empty places at the world's edges, as the view shows them. */
export interface Slots {
  at(screen: PointerInput['screen']): Block | undefined;
  highlight(block: Block | undefined): void;
  show(isShown: boolean): void;
}

/** A click on an empty slot adds a block there. Letting go elsewhere adds nothing. */
export class BlockGesture implements Gesture {
  private pressed: Block | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly slots: Slots,
  ) {
    slots.show(true);
  }

  hover(input: PointerInput | undefined): void {
    this.slots.highlight(input && this.slots.at(input.screen));
  }

  start(input: PointerInput): void {
    this.pressed = this.slots.at(input.screen);
    this.slots.highlight(this.pressed);
  }

  finish(input: PointerInput | undefined): void {
    const block = input && this.slots.at(input.screen);
    const { doc } = this.editor;
    if (block && String(block) === String(this.pressed))
      doc.commit([doc.parse({ tool: 'add-block', block })]);
  }

  dispose(): void {
    this.slots.highlight(undefined);
    this.slots.show(false);
  }
}
