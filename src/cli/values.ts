/** Parsers for the values of flags. Commander puts the flag's name in their messages. */
import { InvalidArgumentError, Option } from 'commander';

const PUNCTUATION = /[,:x×]/i;

/**
 * `count` numbers with a comma, a colon or an x between them, or else with spaces, which is what PowerShell makes of
 * commas. `shape` shows the form in the message.
 */
export const numbers =
  (count: number, shape: string) =>
  (text: string): number[] => {
    const values = text
      .trim()
      .split(PUNCTUATION.test(text) ? PUNCTUATION : /\s+/)
      .map((part) => (part.trim() === '' ? NaN : Number(part)));
    if (values.length !== count || !values.every(Number.isFinite))
      throw new InvalidArgumentError(`Expected ${shape}.`);
    return values;
  };

export const oneNumber = (text: string): number => numbers(1, 'a number')(text)[0];

export const heightRange = numbers(2, 'MIN:MAX in metres, such as -20:180');
export const position = numbers(2, 'X,Z in metres, such as 128,64');

export function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

/** An unset shell variable gives an empty one. */
export function somePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('Expected a path.');
  return text;
}

/** The author of a command's edit, where naming one is optional. */
export const asOption = (description = 'who does it'): Option =>
  new Option('--as <name>', description).default('Command line');

/** One of some words, in any letter case. */
export const wordOption = (flags: string, description: string, words: readonly string[]): Option =>
  new Option(flags, description).choices(words).argParser((text) => {
    if (words.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Expected one of ${words.join(', ')}.`);
  });
