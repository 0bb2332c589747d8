/** The library. Every name here is kept working in later releases. */
export { authorIdOfName } from './doc/ids.js';
export { describeTools, type ToolDescription } from './doc/tools.js';
export { WorldDoc, type WorldOptions } from './doc/world-doc.js';
export { encodeWorldFile, mergeWorldFile, openWorldFile } from './doc/world-file.js';
export { InputError } from './terrain/input-error.js';
export type { EditJson } from './terrain/tool.js';
export type { Summary } from './worker/summary.js';
export { World } from './worker/world.js';
export type { Export, ExportOptions, Target } from './formats/export/options.js';
export type { NamedFile } from './formats/files.js';
export type { ImportOptions } from './formats/import/options.js';
export { exportWorld, importWorld } from './worker/exchange.js';
