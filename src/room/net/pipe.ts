import { concatBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../base/input-error.js';
import { FRAME_BYTES, MAX_MESSAGE_BYTES, type WireFrame } from './wire.js';

/** Rises with every pipe, so that a receiver can tell a new pipe from a replay of an old one. */
let streams = 0;

/** Cuts messages into numbered frames for one peer on one route, and puts that peer's frames together again. */
export class Pipe {
  private readonly stream = ++streams;
  private sent = 0;
  private heard = { stream: 0, index: 0 };
  private parts: Uint8Array[] | undefined;
  private partBytes = 0;

  cut(message: Uint8Array): WireFrame[] {
    const count = Math.max(1, Math.ceil(message.length / FRAME_BYTES));
    return Array.from({ length: count }, (_, part) => ({
      type: 'frame',
      stream: this.stream,
      index: this.sent++,
      first: part === 0,
      last: part === count - 1,
      bytes: message.subarray(part * FRAME_BYTES, (part + 1) * FRAME_BYTES),
    }));
  }

  /**
   * Gives the message that this frame completes, and whether frames before it were lost. Throws for a frame that
   * came before, and for a message that grows too large.
   */
  join({ stream, index, first, last, bytes }: WireFrame): { message?: Uint8Array; afterGap: boolean } {
    const { heard } = this;
    if (stream < heard.stream || (stream === heard.stream && index <= heard.index)) {
      throw new InputError('A frame came twice.');
    }
    const afterGap = stream === heard.stream ? index !== heard.index + 1 : heard.stream !== 0 || index !== 0;
    this.heard = { stream, index };
    if (afterGap) this.parts = undefined;
    if (first) [this.parts, this.partBytes] = [[], 0];

    const { parts } = this;
    if (!parts) return { afterGap };
    parts.push(bytes);
    // Each frame counts as full, which bounds the number of parts too.
    this.partBytes += last ? bytes.length : Math.max(bytes.length, FRAME_BYTES);
    if (last || this.partBytes > MAX_MESSAGE_BYTES) this.parts = undefined;
    if (this.partBytes > MAX_MESSAGE_BYTES)
      throw new InputError(`A message is over ${MAX_MESSAGE_BYTES} bytes.`);
    return { afterGap, ...(last && { message: first ? bytes : concatBytes(...parts) }) };
  }
}
