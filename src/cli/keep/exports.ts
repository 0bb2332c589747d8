/** `keep --export`, and what it logs. */
import { messageOf } from '../../base/input-error.js';
import { plural } from '../../base/plural.js';
import type { WorldDoc } from '../../doc/world-doc.js';
import { LiveExport } from '../../exchange/live/live-export.js';
import type { Export, Preset } from '../../formats/export/options.js';
import type { ExportFlags } from '../exporting.js';
import { nodeFolder } from './node-folder.js';
import { log, warn } from './room-log.js';

export interface FolderExport {
  readonly folder: string;
  readonly preset: Preset;
  readonly flags: ExportFlags;
}

export function keepExporting(doc: WorldDoc, { folder, preset, flags }: FolderExport): LiveExport {
  const live = new LiveExport(doc, nodeFolder(folder), { preset, options: flags, overwrites: true });
  let last: Partial<Export> = {};
  let lastProblem = '';
  live.news.on((news) => {
    if (news.state === 'failed' && lastProblem !== (lastProblem = messageOf(news.error))) warn(lastProblem);
    if (news.state !== 'current') return;
    const { written, removed, instructions, warnings } = news;
    if (written > 0) log(`Exported ${plural(written, 'changed file')} to ${folder}.`);
    if (removed > 0) log(`Removed ${plural(removed, 'file')} of an earlier export.`);
    if (String(warnings) !== String(last.warnings)) for (const warning of warnings) warn(warning);
    if (instructions !== last.instructions) for (const step of instructions.split('\n')) log(step);
    [last, lastProblem] = [news, ''];
  });
  return live;
}
