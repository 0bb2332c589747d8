/** What every reader and writer shares. */
import { at } from '../base/input-error.js';
import { joinedBytes, jsonPieces } from './long-json.js';
import { refuse } from '../terrain/parameters/parameter.js';

export interface NamedFile {
  /** A relative path with forward slashes. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Told how far a long job is, from 0 to 1. */
export type Progress = (fraction: number, doing: string) => void;

export const noProgress: Progress = () => undefined;

/** The part of a job that runs from `from` to `to` of the whole. */
export const stage =
  (progress: Progress, from: number, to: number): Progress =>
  (fraction, doing) =>
    progress(from + (to - from) * fraction, doing);

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');

/** In lower case, without the dot; empty if there is none. */
export const extensionOf = (path: string): string => /\.([^.\\/]+)$/.exec(path)?.[1].toLowerCase() ?? '';

export const isTarName = (path: string): boolean => /\.(tar|tar\.gz|tgz)$/i.test(path);

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export const textFile = (name: string, text: string): NamedFile => ({
  name,
  bytes: new TextEncoder().encode(text),
});

export const jsonFile = (name: string, record: object): NamedFile => ({
  name,
  bytes: joinedBytes([...jsonPieces(record, 2), new TextEncoder().encode('\n')]),
});

/** A number for people to read or type: at most `decimals` of them, and never "-0". */
export const rounded = (value: number, decimals = 4): number => Number(value.toFixed(decimals)) + 0;

/** For options that come from a program, which no parser of flags has checked. */
export function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    at(name, () => refuse(value, `one of ${choices.join(', ')}`));
}
