/** PGM and its colour form PPM, binary or as text, of up to 16 bits. */
import { InputError } from '../../base/input-error.js';
import { viewOf } from '../files.js';
import { checkSize, cutOff, decoding } from './heightmap.js';
import type { Picture } from './picture.js';
import { asText } from './text.js';

/** A comment, or a word. Where neither fits, there is white space. */
const TOKEN = /#[^\r\n]*|[^\s#]+/g;
const LONGEST_BINARY_HEADER = 65_536;

/** Gives the words of a text in turn, without its comments. */
class Words {
  private readonly tokens = new RegExp(TOKEN);

  constructor(private readonly text: string) {}

  /** Where the last word ended. */
  get end(): number {
    return this.tokens.lastIndex;
  }

  next(): string | undefined {
    let word = this.tokens.exec(this.text)?.[0];
    while (word?.startsWith('#')) word = this.tokens.exec(this.text)?.[0];
    return word;
  }

  wholeNumber(most: number): number {
    const word = this.next();
    if (word === undefined) throw cutOff('PGM', 'it ends before its last value');
    if (/^\d+$/.test(word) && Number(word) <= most) return Number(word);
    throw this.error(`"${word.slice(0, 20)}" is not a whole number from 0 to ${most}`);
  }

  error(problem: string): InputError {
    return new InputError(`Line ${this.text.slice(0, this.end).split(/\r*\n|\r/).length}: ${problem}.`);
  }
}

function binarySamples(bytes: Uint8Array, headerEnd: number, count: number, fullScale: number): Uint16Array {
  const size = fullScale > 255 ? 2 : 1;
  // One character of white space ends the header, but programs on Windows write two.
  const endsWithTwo = bytes[headerEnd] === 0x0d && bytes.length === headerEnd + 2 + count * size;
  const body = bytes.subarray(headerEnd + (endsWithTwo ? 2 : 1));
  if (body.length < count * size) throw cutOff('PGM', `it is too short for its ${count} values`);
  const [data, view] = [new Uint16Array(count), viewOf(body)];
  for (let i = 0; i < count; i++) {
    data[i] = size === 2 ? view.getUint16(2 * i) : body[i];
    if (data[i] > fullScale) throw new Error(`it holds ${data[i]}, above its maximum of ${fullScale}`);
  }
  return data;
}

function textSamples(words: Words, count: number, fullScale: number): Uint16Array {
  const data = new Uint16Array(count).map(() => words.wholeNumber(fullScale));
  if (/\d/.test(words.next() ?? '')) throw words.error(`there are more than the header's ${count} values`);
  return data;
}

export function decodeNetpbm(bytes: Uint8Array): Promise<Picture> {
  return decoding('PGM', () => {
    const head = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_BINARY_HEADER));
    const isBinary = /^P[56]/.test(head);
    const text = isBinary ? head : asText(bytes);
    if (text === undefined) throw new Error('it is not text');
    const words = new Words(text);
    const channels = /[36]/.test(words.next() ?? '') ? 3 : 1;
    const [width, height, fullScale] = [2 ** 31, 2 ** 31, 65_535].map((most) => words.wholeNumber(most));
    checkSize(width, height);
    if (fullScale === 0) throw words.error('the maximum is 0');
    const count = width * height * channels;
    if (bytes.length < count) throw cutOff('PGM', `it is too short for its ${count} values`);
    const data = isBinary
      ? binarySamples(bytes, words.end, count, fullScale)
      : textSamples(words, count, fullScale);
    return { format: channels === 1 ? 'PGM' : 'PPM', width, height, channels, data, fullScale };
  });
}
