/** The feed's paint, objects, textures and water, as docs/game.md specifies them. Colours are `#rrggbb`. */

export const PAINT_LAYERS = 8;

export interface PlacedObject {
  readonly id: string;
  readonly name: string;
  /** A key of the scenery's `models`. */
  readonly model: string;
  readonly position: readonly [x: number, y: number, z: number];
  readonly rotation: readonly [x: number, y: number, z: number, w: number];
  readonly scale: readonly [x: number, y: number, z: number];
  /** Multiplies the model's colours. */
  readonly color: string;
  readonly solid: boolean;
}

export interface Layer {
  readonly name: string;
  readonly color: string;
  /** Metres a repeat. */
  readonly size: number;
  /** Multiplies the colour picture. */
  readonly tint: string;
  /** Paths of pictures that tile. Normals have green up. */
  readonly textures: { readonly color: string } & Partial<Record<'normal' | 'roughness' | 'height', string>>;
  readonly grass?: { kind: string; density: number; height: number; color: string; blossom: string };
}

export interface WaterLook {
  readonly color: string;
  /** The metres through which the floor shows. */
  readonly clarity: number;
  /** From 0 to 1. */
  readonly glow: number;
}

export interface WaterMesh {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** Metres: east and south on a lake, and across and downstream on a river. */
  readonly uvs: Float32Array;
  /** Triangles that are counter-clockwise from above. */
  readonly indices: Uint32Array;
}

export interface Water extends WaterLook {
  readonly id: string;
  readonly kind: 'lake' | 'river';
  readonly name: string;
  /** Of a lake. */
  readonly level?: number;
  readonly file: string;
  /** The same object for as long as the shape stays. */
  readonly mesh: WaterMesh;
}

type MoodColor = `${'sky' | 'horizon' | 'fog' | 'light' | 'ambient' | 'bounce'}Color`;
type MoodAmount = 'clouds' | 'fog' | 'fogDensity' | 'lightStrength' | 'stars';

/** Every path is one for `Terrain.urlOf`, and changes when its file does. */
export interface Scenery {
  readonly mood: Readonly<Record<MoodColor, string> & Record<MoodAmount, number>>;
  readonly layers: readonly Layer[];
  readonly colorMap?: {
    readonly file: string;
    readonly region: readonly [west: number, north: number, east: number, south: number];
    readonly strength: number;
  };
  /** Each file is a GLB. */
  readonly models: Readonly<Record<string, { readonly name: string; readonly file: string }>>;
  /** The sea's. */
  readonly waterLook: WaterLook;
  readonly water: readonly Water[];
}

export const parseJson = (buffer: ArrayBuffer): unknown => JSON.parse(new TextDecoder().decode(buffer));

/** Gives eight weights a vertex. */
export function parsePaint(key: string, buffer: ArrayBuffer, blockSize: number): Uint8Array {
  const [bytes, vertices] = [new Uint8Array(buffer), (blockSize + 1) ** 2];
  const paint = new Uint8Array(vertices * PAINT_LAYERS);
  let from = 1;
  for (let layer = 0; layer < PAINT_LAYERS; layer++) {
    if (!(bytes[0] & (1 << layer))) continue;
    for (let to = layer; to < paint.length; to += PAINT_LAYERS) paint[to] = bytes[from++];
  }
  if (from !== bytes.length)
    throw new Error(`The paint of block ${key} has the wrong length: ${bytes.length} bytes.`);
  return paint;
}

export function parseWater(buffer: ArrayBuffer): WaterMesh {
  const [vertices] = new Uint32Array(buffer, 0, 1);
  return {
    positions: new Float32Array(buffer, 4, 3 * vertices),
    uvs: new Float32Array(buffer, 4 + 12 * vertices, 2 * vertices),
    indices: new Uint32Array(buffer, 4 + 20 * vertices),
  };
}

/** The mesh's height over a place, or -Infinity beside it. */
export function surfaceAt({ positions, indices }: WaterMesh, x: number, z: number): number {
  const side = (from: number, to: number) =>
    (positions[to + 2] - positions[from + 2]) * (x - positions[from]) -
    (positions[to] - positions[from]) * (z - positions[from + 2]);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    if (side(b, c) < 0 || side(c, a) < 0 || side(a, b) < 0) continue;
    const [u, v, w] = [side(b, c), side(c, a), side(a, b)];
    if (u + v + w > 0)
      return (u * positions[a + 1] + v * positions[b + 1] + w * positions[c + 1]) / (u + v + w);
  }
  return -Infinity;
}
