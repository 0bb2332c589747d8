/** Chat and comment pins, as the log tells them. */
import { chat, comment, reply, resolve } from '../kinds/remarks.js';
import type { Edit, ValidEdit } from '../log/edit.js';
import type { EditLog } from '../log/log.js';

export interface Message {
  readonly id: string;
  readonly author: string;
  readonly time: number;
  readonly text: string;
}

export interface Pin {
  readonly id: string;
  /** Metres. */
  readonly x: number;
  readonly z: number;
  /** The comment, then its replies. */
  readonly messages: Message[];
  /** Who closed it, if it is closed. */
  resolvedBy?: string;
}

const messageIn = ({ id, author, time, values }: ValidEdit<{ text: string }>): Message => ({
  id,
  author,
  time,
  text: values.text,
});

/** A message in the chat, or with a `pin` a comment or a reply. */
export type Remark = Message & { readonly pin?: string };

export function remarkIn(edit: Edit): Remark | undefined {
  if (edit.is(chat)) return messageIn(edit);
  if (edit.is(comment)) return { ...messageIn(edit), pin: edit.stroke };
  return edit.is(reply) ? { ...messageIn(edit), pin: edit.values.pin } : undefined;
}

/** In the agreed order, so an answer never comes before what it answers. */
export const chatOf = (log: EditLog): Message[] => log.ofKind(chat).map(messageIn);

export function pinsOf(log: EditLog): Pin[] {
  const cell = log.creation?.cell ?? 1;
  const pins = new Map<string, Pin>();
  for (const edit of log.ofKind(comment)) {
    const { x, z } = edit.values.at;
    pins.set(edit.stroke, { id: edit.stroke, x: x * cell, z: z * cell, messages: [messageIn(edit)] });
  }
  for (const edit of log.ofKind(reply)) pins.get(edit.values.pin)?.messages.push(messageIn(edit));
  for (const { author, values } of log.ofKind(resolve)) {
    const pin = pins.get(values.pin);
    if (pin) pin.resolvedBy = values.resolved ? author : undefined;
  }
  return [...pins.values()];
}
