import { InputError, messageOf } from '../base/input-error.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it would be larger than a file may be here',
  ELOCKED: 'another program has been writing it for too long',
};

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

/** An error of the file system, in words that name the file and the cause. */
export function fileError(action: 'read' | 'write', path: string, error: unknown): Error {
  return error instanceof InputError
    ? error
    : new InputError(`Cannot ${action} ${path}: ${CAUSES[codeOf(error)] ?? messageOf(error)}.`);
}
