import { html } from 'lit';
import { SendHorizontal } from 'lucide';
import { messageOf } from '../../base/input-error.js';
import { icon, type Icon } from '../kit/index.js';

interface Composer {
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
      input.value = '';
    } catch (error) {
      input.setCustomValidity(messageOf(error));
      input.reportValidity();
    }
  }
  const onInput = (event: Event) => (event.target as HTMLInputElement).setCustomValidity('');
  return html`<form class="row composer" @submit=${onSubmit}>
    <input
      class="input grow"
      type="text"
      autocomplete="off"
      aria-label=${label}
      placeholder=${label}
      @input=${onInput}
    />
    <button class="icon-button" aria-label=${action} data-tip=${action}>${icon(picture)}</button>
  </form>`;
}
