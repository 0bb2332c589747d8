/** A world as exports see it: plain data from one moment. Metres; x east, y up, z south. */
import { plural } from '../base/plural.js';
import type { Triple } from '../base/vectors.js';
import type { PlainMesh, Quaternion } from '../objects/types.js';
import type { ResolvedMood } from '../terrain/mood.js';
import type { Grass } from '../terrain/paint/grass.js';
import type { Material } from '../terrain/paint/layers.js';
import { type PictureRole, tinted } from '../terrain/paint/pictures.js';
import type { Texturing } from '../terrain/paint/texturing.js';
import type { Samples } from '../terrain/source.js';
import type { Block } from '../terrain/space.js';
import type { WaterLook } from '../terrain/water/look.js';
import type { WaterMesh } from '../terrain/water/mesh.js';
import type { HeightRange } from './grid.js';

export type { Quaternion };
export type EngineVector = Triple;

export interface PlacedThing {
  readonly id: string;
  readonly position: EngineVector;
  readonly rotation: Quaternion;
}

export interface SceneObject extends PlacedThing {
  /** A key of the scene's `models`. */
  readonly model: string;
  readonly scale: EngineVector;
  readonly name?: string;
  /** `#rrggbb`, which multiplies the model's colours. */
  readonly color?: string;
  /** Whether it stops a walker. It does if omitted. */
  readonly solid?: boolean;
  /** Planted by the scatter brush, and not changed since. */
  readonly scattered?: boolean;
}

export interface SceneMarker extends PlacedThing {
  readonly name: string;
  readonly properties: Readonly<Record<string, unknown>>;
  /** Left out of the feed for games. */
  readonly private: boolean;
}

export type SceneModel = { readonly name: string } & (
  { readonly glb: Uint8Array } | { readonly mesh: PlainMesh }
);

export interface SceneHexes {
  /** Metres from a cell's centre to a corner. */
  readonly size: number;
  /** Metres a level. */
  readonly step: number;
  readonly orientation: string;
  readonly cells: readonly { q: number; r: number; level: number; x: number; z: number }[];
}

/** A curve on the land. */
interface SceneCurve {
  /** Its control points. */
  readonly points: readonly EngineVector[];
  /** The curve itself, as points a few cells apart. */
  readonly course: readonly EngineVector[];
}

/** What a zone, a path and a road tell the game. */
interface SceneNamed {
  readonly id: string;
  readonly name: string;
  readonly properties: Readonly<Record<string, unknown>>;
  /** Left out of the feed for games. */
  readonly private: boolean;
}

export interface SceneRoad extends SceneCurve, SceneNamed {
  /** Metres. `properties` says so too, unless the team has given it a `width` of their own. */
  readonly width: number;
}

/** Its course has its points, and between them those that keep it on the ground. */
export interface ScenePath extends SceneCurve, SceneNamed {
  /** Whether its last point joins its first, which neither list repeats. */
  readonly closed: boolean;
}

export interface SceneZone extends SceneNamed {
  /** Its corners, on the ground. */
  readonly outline: readonly EngineVector[];
  /** Metres above the ground. */
  readonly height: number;
}

interface SceneLake {
  readonly kind: 'lake';
  readonly level: number;
  /** Square metres, of the whole lake. */
  readonly area: number;
}

/** Its points lie on its surface. */
interface SceneRiver extends SceneCurve {
  readonly kind: 'river';
  /** Of its bed, at each of `points`. */
  readonly widths: readonly number[];
  readonly depths: readonly number[];
}

export type SceneWater = (SceneLake | SceneRiver) & {
  readonly id: string;
  readonly name: string;
  readonly look: WaterLook;
  readonly mesh: WaterMesh;
};

export type Region = readonly [west: number, north: number, east: number, south: number];

export interface ScenePicture {
  /** The hash of its bytes. */
  readonly asset: string;
  /** For messages. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface SceneLayer {
  readonly name: string;
  readonly color: string;
  /** It grows by the layer's weight, and keeps off roads, water and holes. */
  readonly grass?: Grass;
}

/** A layer's surface. `layerMapsOf` and `layerFilesOf`, in textures/exported.ts, give its texels and its files. */
export interface SceneTexture {
  readonly material: Material;
  /** `#rrggbb`: the average before the tint. */
  readonly color: string;
  /** `#rrggbb`, which multiplies the colour. */
  readonly tint: string;
  /** Metres a repeat. */
  readonly size: number;
  /** None for a built-in material. */
  readonly pictures: readonly (ScenePicture & { readonly role: PictureRole })[];
}

export interface SceneColorMap extends ScenePicture {
  readonly region: Region;
  /** How far it takes the place of the layers' colours, from 0 to 1. */
  readonly strength: number;
}

/** What must stay the same for two exports to line up. */
export interface Framing {
  /** The place that becomes the engine's origin. */
  readonly origin?: readonly [x: number, z: number];
  readonly region?: Region;
  /** What the lowest and highest 16-bit codes stand for. */
  readonly heightRange?: HeightRange;
}

export interface ExportScene {
  /** How many of the world's edits are invalid, and so missing from it. */
  readonly skippedEdits?: number;
  readonly name: string;
  /** The name of the version that this is. Absent for the world as it is now. */
  readonly namedVersion?: string;
  readonly cell: number;
  readonly blocks: readonly Block[];
  /** Each block's 129×129 vertices by its `gridKey`; blocks far from the exported region may be left out. */
  readonly samples: ReadonlyMap<number, Samples>;
  readonly sea: boolean;
  readonly seaLevel: number;
  readonly sunAzimuth: number;
  readonly sunElevation: number;
  readonly mood: ResolvedMood;
  readonly layers: readonly SceneLayer[];
  /** One for each layer. */
  readonly textures: readonly SceneTexture[];
  readonly colorMap?: SceneColorMap;
  /** Absent while the world has no rules, and the built-in texturing is as in a new world. */
  readonly texturing?: Texturing;
  readonly objects: readonly SceneObject[];
  readonly models: ReadonlyMap<string, SceneModel>;
  readonly markers: readonly SceneMarker[];
  readonly hexes?: SceneHexes;
  /** How the sea looks. */
  readonly waterLook: WaterLook;
  /** The lakes and rivers that hold water. */
  readonly water: readonly SceneWater[];
  /** A sentence for each lake that holds none. */
  readonly droughts: readonly string[];
  readonly roads: readonly SceneRoad[];
  readonly zones: readonly SceneZone[];
  readonly paths: readonly ScenePath[];
  /** A sentence for each path or road that has fewer pieces than it asks for. */
  readonly thinnedRows: readonly string[];
}

export type SceneOutline = Omit<
  ExportScene,
  | 'samples'
  | 'water'
  | 'waterLook'
  | 'droughts'
  | 'roads'
  | 'zones'
  | 'paths'
  | 'thinnedRows'
  | 'objects'
  | 'models'
  | 'textures'
  | 'colorMap'
>;

/** The layers with the colours that they have from afar, which follow their textures and tints. */
export const layersFromAfar = ({ layers, textures }: ExportScene): ExportScene['layers'] =>
  layers.map((layer, index) => ({ ...layer, color: tinted(textures[index].color, textures[index].tint) }));

export const skippedEditsWarning = (count: number): string =>
  `The level lacks ${plural(count, 'edit')} that every peer skips as damaged or past a limit.`;
