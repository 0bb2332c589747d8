/** What can be exported, and how. Kept apart from the writers, which load on demand. */
import type { Framing } from '../export-scene.js';
import type { NamedFile } from '../files.js';

export const PRESETS = {
  unity: 'Unity terrain',
  unreal: 'Unreal landscape',
  'godot-scene': 'Godot 4 scene (recommended for Godot)',
  godot: 'Godot mesh (GLB)',
  terrain3d: 'Godot Terrain3D',
  hterrain: 'Godot HTerrain',
  gltf: 'glTF level (GLB)',
  blocks: 'Vertex blocks',
  feed: 'Static feed for terrajam/game',
} as const;

/** By extension. */
export const PLAIN_FORMATS = {
  png: '16-bit PNG',
  r16: '16-bit RAW (.r16)',
  r32: 'Float RAW (.r32)',
  exr: 'Float EXR',
  tif: 'Float GeoTIFF',
  obj: 'OBJ mesh',
  glb: 'GLB alone',
} as const;

export type Preset = keyof typeof PRESETS;
export type PlainFormat = keyof typeof PLAIN_FORMATS;
export type Target = Preset | PlainFormat;

export const isPreset = (name: string): name is Preset => Object.hasOwn(PRESETS, name);

export function plainFormatOf(extension: string): PlainFormat | undefined {
  const name = { tiff: 'tif', raw: 'r16' }[extension] ?? extension;
  return Object.hasOwn(PLAIN_FORMATS, name) ? (name as PlainFormat) : undefined;
}

export const FITS = ['pad', 'resample'] as const;

export const TEXTURE_SIZES: readonly number[] = [512, 1024, 2048, 4096, 8192];

export interface ExportOptions extends Framing {
  /** How to reach a size that the engine takes. `pad`, the default, keeps every vertex as it is. */
  readonly fit?: (typeof FITS)[number];
  /** Samples along a tile's side. Without it, tiles are made only past the engine's largest size. */
  readonly tileSize?: number;
  /** Metres that a mesh may lie above or below any vertex. A twentieth of a cell if omitted. */
  readonly error?: number;
  /** The same for the collision mesh; `error` if omitted. */
  readonly collisionError?: number;
  /** Texels along a GLB's texture of 4×4 blocks: one of `TEXTURE_SIZES`. If omitted 1024, or 512 for much land. */
  readonly textureSize?: number;
}

export interface Export {
  /** In the order in which to write them: a file comes after those that it names. */
  readonly files: readonly NamedFile[];
  /** What to do with the files, with the numbers to type. */
  readonly instructions: string;
  readonly warnings: readonly string[];
}
