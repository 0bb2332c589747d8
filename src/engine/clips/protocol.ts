/** What both sides of the engine's thread know about clips. */
import { InputError } from '../../base/input-error.js';
import type { Asset } from '../../doc/assets.js';
import type { EditJson } from '../../terrain/tool.js';

export const CLIP_TEXT_MARK = 'terrajam-area:';
export const MAX_CLIP_TEXT_LENGTH = 64_000_000;

/** Whether pasted text claims to be an area. Any other text is left alone. */
export const isClipText = (text: string): boolean =>
  text.slice(0, 200).trimStart().startsWith(CLIP_TEXT_MARK);

export function checkClipTextLength(length: number): void {
  if (length <= MAX_CLIP_TEXT_LENGTH) return;
  throw new InputError(
    `The area takes ${Math.ceil(length / 1e6)} MB as text, past the clipboard's limit of ${MAX_CLIP_TEXT_LENGTH / 1e6} MB.`,
  );
}

/** An error loses its class between threads, so a refusal crosses as a value. */
export type Answer<T> = { readonly value: T } | { readonly problem: string };

/** A script whose lines have all their values, and may be committed. */
export interface Rehearsed {
  /** A stroke for each line. `firstId` is the id that its first edit had in the rehearsal. */
  readonly lines: readonly { readonly edits: readonly EditJson[]; readonly firstId: string }[];
  /** An id that starts with this names an earlier line or its stroke, and must be replaced by the real one. */
  readonly replica: string;
  readonly assets: readonly Asset[];
}
