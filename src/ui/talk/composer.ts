import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { SendHorizontal } from 'lucide';
import { screenMessageOf } from '../../editor/wording.js';
import { icon, type Icon } from '../kit/index.js';

/** What was typed and not sent. It outlives its field, which goes whenever its panel or card does. */
const unsent = new Map<string, string>();

interface Composer {
  /** Names what is being written. A field with the same key shows the same unsent text. */
  readonly key: string;
  readonly label: string;
  /** The button's name. */
  readonly action: string;
  readonly icon?: Icon;
  readonly maxLength: number;
  /** If it throws, the field keeps its text and shows the reason. */
  readonly onSend: (text: string) => void;
}

/** One line of text, sent by Enter or its button. Text that is too long is refused whole, never cut. */
export function composer({
  key,
  label,
  action,
  icon: picture = SendHorizontal,
  maxLength,
  onSend,
}: Composer): unknown {
  function onSubmit(event: Event): void {
    event.preventDefault();
    const input = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = input.value.trim();
    try {
      if (text.length > maxLength)
        throw new Error(`That is ${text.length} characters, and the limit is ${maxLength}.`);
      if (text) onSend(text);
      unsent.delete(key);
      input.value = '';
    } catch (error) {
      input.setCustomValidity(screenMessageOf(error));
      input.reportValidity();
    }
  }
  function onInput(event: Event): void {
    const input = event.target as HTMLInputElement;
    input.setCustomValidity('');
    unsent.set(key, input.value);
  }
  return html`<form class="row composer" @submit=${onSubmit}>
    <input
      class="input grow"
      type="text"
      autocomplete="off"
      aria-label=${label}
      placeholder=${label}
      .value=${live(unsent.get(key) ?? '')}
      @input=${onInput}
    />
    <button class="icon-button" aria-label=${action} data-tip=${action}>${icon(picture)}</button>
  </form>`;
}
