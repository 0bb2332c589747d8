/** `terrajam/game`: reads a world's feed. It depends on nothing, and runs in browsers and in Node. */
import { type ConnectOptions, Terrain } from './terrain.js';

export type { Marker, Path, Road, TerrainBlock, WorldDescription, Zone } from './feed.js';
export type { WalkRules } from './ground.js';
export type { Layer, PlacedObject, Scenery, Water, WaterLook, WaterMesh } from './scenery.js';
export type { ConnectOptions, Terrain, TerrainChange } from './terrain.js';

/** `url` is where `terrajam keep --publish` serves, or a folder written by `terrajam export --for feed`. */
export const connect = (url: string | URL, options?: ConnectOptions): Promise<Terrain> =>
  Terrain.connect(url, options);
