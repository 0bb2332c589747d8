/** The library. Every name here is kept working in later releases. */
export { describeTools, type ToolDescription } from './doc/kinds/index.js';
export type { WorldOptions } from './doc/world-doc.js';
export type { TextureOptions, TextureSummary } from './exchange/index.js';
export type { KitSummary, ModelOptions, ModelSummary, PlacedModel } from './exchange/models.js';
export type { ColorMapSettings } from './exchange/textures.js';
export type { Export, ExportOptions, Target } from './formats/export/options.js';
export type { NamedFile } from './formats/files.js';
export type { ImportSummary } from './formats/import/index.js';
export type { ImportOptions } from './formats/import/options.js';
export type { DraftSummary } from './doc/review/draft-summary.js';
export { type Authorship, type InDraft, type WithSplats, World } from './library/world.js';
export { InputError } from './base/input-error.js';
export type { EditJson } from './terrain/tool.js';
export type { Applied } from './engine/live-world.js';
export type { Summary } from './engine/summary.js';
