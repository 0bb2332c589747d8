/** Parsers for the values of the import and export flags. Commander puts the flag's name in their messages. */
import { InvalidArgumentError, Option } from 'commander';
import type { Progress } from '../formats/files.js';

/** `count` numbers with a comma, a colon or an x between them. `shape` shows the form in the message. */
export const numbers =
  (count: number, shape: string) =>
  (text: string): number[] => {
    const values = text.split(/[,:x×]/i).map((part) => (part.trim() === '' ? NaN : Number(part)));
    if (values.length !== count || !values.every(Number.isFinite))
      throw new InvalidArgumentError(`Expected ${shape}.`);
    return values;
  };

export const oneNumber = (text: string): number => numbers(1, 'a number')(text)[0];

export const heightRange = numbers(2, 'MIN:MAX in metres, such as -20:180');
export const position = numbers(2, 'X,Z in metres, such as 128,64');

/** One of some words, in any letter case. */
export const oneOf = (flags: string, description: string, words: readonly string[]): Option =>
  new Option(flags, description).choices(words).argParser((text) => {
    if (words.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Expected one of ${words.join(', ')}.`);
  });

/** Shows a job's progress on standard error, if that is a terminal, and clears it afterwards. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const show = (text: string) => void (process.stderr.isTTY && process.stderr.write(`\r${text}\x1b[K`));
  try {
    return await work((fraction, doing) => show(`${doing} ${Math.floor(100 * fraction)}%`));
  } finally {
    show('');
  }
}
