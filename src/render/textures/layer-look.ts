/** What the view is told about the look of the ground. */
import type { LayerMaps } from '../../terrain/paint/layer-maps.js';
import type { Bounds } from '../../terrain/space.js';

export interface LayerLook {
  /** `#rrggbb`: the colour of the built-in material, which is drawn while the layer has no maps. */
  readonly color: string;
  /** `#rrggbb`, which multiplies the maps. White if omitted. */
  readonly tint?: string;
  /** The metres that one repeat covers. The built-in material's own if omitted. */
  readonly size?: number;
  /** The view keeps these, and uploads them again only when given another object. */
  readonly maps?: LayerMaps;
}

/** A picture that is laid over the land, and takes the place of the layers' colours. */
export interface ColorMap {
  /** sRGB with straight alpha, north row first. It is uploaded again only when `data` is another array. */
  readonly picture: {
    readonly width: number;
    readonly height: number;
    readonly data: Uint8Array | Uint8ClampedArray;
  };
  /** Its outer edges, in metres. */
  readonly bounds: Bounds;
  /** From 0 to 1. */
  readonly strength: number;
}
