/** The one rule for when typed text counts, which every field that edits a value follows. */
import { nothing } from 'lit';
import { AsyncDirective, directive, type ElementPart } from 'lit/async-directive.js';

/** Takes what was typed. It may put tidier text in the input. */
type Commit = (input: HTMLInputElement) => unknown;

const fields = new WeakMap<Element, TypedField>();

class TypedField extends AsyncDirective {
  private input?: HTMLInputElement;
  private onCommit: Commit = () => {};
  /** The owner's latest value. */
  private value = '';
  /** What the input held before the typing began. */
  private untouched = '';

  private get isEdited(): boolean {
    return this.input!.value !== this.untouched;
  }

  override update({ element }: ElementPart, parameters: [string, Commit]): typeof nothing {
    if (!this.input) this.attach(element as HTMLInputElement);
    return this.render(...parameters);
  }

  render(value: string, onCommit: Commit): typeof nothing {
    [this.value, this.onCommit] = [value, onCommit];
    // A teammate's change must not overwrite half-typed text.
    if (!this.isEdited && value !== this.untouched) this.reset();
    return nothing;
  }

  commit(): void {
    if (!this.isEdited) return;
    const input = this.input!;
    this.untouched = input.value;
    try {
      this.onCommit(input);
    } finally {
      this.untouched = input.value;
    }
  }

  /** This is called in the middle of a render, which the commit must not start again. */
  protected override disconnected(): void {
    queueMicrotask(() => this.commit());
  }

  private attach(input: HTMLInputElement): void {
    this.input = input;
    fields.set(input, this);
    for (const type of ['change', 'blur']) input.addEventListener(type, () => this.commit());
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || event.isComposing || !this.isEdited) return;
      this.reset();
      // The first Esc only takes back the typing, and leaves the dialog open.
      if (input.closest('dialog')) event.preventDefault();
    });
  }

  private reset(): void {
    this.input!.value = this.value;
    this.untouched = this.input!.value;
  }
}

/**
 * Shows `value` in an input: `<input ${typed(value, onCommit)} />`. Typed text is committed once: on Enter, on
 * leaving, before a press elsewhere takes effect, or when the input goes away. Esc takes it back.
 */
export const typed = directive(TypedField);

/** Commits what is being typed, ahead of an action that should see it. */
export function commitTyping(): void {
  if (document.activeElement) fields.get(document.activeElement)?.commit();
}

// The browser moves the focus only after the press has been handled, and on a touch screen often not at all.
addEventListener('pointerdown', ({ target }) => target !== document.activeElement && commitTyping(), true);
