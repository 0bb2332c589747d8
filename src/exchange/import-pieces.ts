import { assetHash } from '../doc/assets.js';
import type { Progress } from '../formats/files.js';
import { cutPieces, type ImportPlan } from '../formats/import/index.js';
import type { ImportPieces } from './import-edits.js';

/** Cuts an import into named assets. This is its slow part, and needs no document. */
export function piecesOf(plan: ImportPlan, progress?: Progress): ImportPieces {
  const { vertices, cell } = plan.summary;
  return { vertices, cell, ...cutPieces(plan, (bytes) => ({ hash: assetHash(bytes), bytes }), progress) };
}
